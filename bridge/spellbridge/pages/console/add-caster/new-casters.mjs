/** @import { Sheet } from "/js-shim/core/protocol" */
import { randomId } from "/js-shim/core/connection.mjs";
import { check, slot } from "/js-shim/core/forms/fields.mjs";
import { isSameName } from "/js-shim/core/forms/spell-parts.mjs";
import { ask } from "../daemon.mjs";
import { store } from "../store.mjs";

/** Adds sheets as new casters. If a name is taken, it first asks whether she means a second caster of that name. */
export function newCasters() {
  const second = slot();
  /** @type {string | undefined} The name that the tick box is about. */
  let askedAbout;

  /** Returns why they are not added yet, if a name is in doubt. @param {Sheet[]} sheets */
  function doubt(sheets) {
    const names = [...store.casters.values()].map(({ sheet }) => sheet.name);
    const taken = sheets
      .map(({ name }) => name)
      .filter((name, at, all) => [...names, ...all.slice(0, at)].some((other) => isSameName(other, name)))
      .join(", ");
    if (taken !== askedAbout) second.set(taken ? check("Add a second caster of that name")() : undefined);
    askedAbout = taken;
    return taken && !second.read() ? `There is already a caster named ${taken}. Change the name, or tick the box.` : "";
  }

  /** Returns why she was not added, if she was not. @param {Sheet} sheet @param {AbortSignal} cancel */
  async function add(sheet, cancel) {
    const caster = { ...sheet, id: `caster-${randomId()}` };
    const answer = await ask({ type: "put_caster", typed: true, caster }, cancel);
    return answer.type === "error" ? answer.message : undefined;
  }

  return { node: second.node, doubt, add };
}
