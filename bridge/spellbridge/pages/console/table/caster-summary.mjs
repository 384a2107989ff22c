/** The upper part of a caster's card: her health, pools, statuses, open choices and the spells in force. */

/** @import { CasterState, Waiting } from "/js-shim/core/protocol" */
import { poolBar } from "/js-shim/core/forms/pool-bar.mjs";
import { health, spellsInForce, statusLines } from "/pages/shared/caster-parts.mjs";
import { badge, button, h, named, row } from "/pages/shared/elements.mjs";
import { act } from "../parts/act.mjs";
import { store } from "../store.mjs";

/** @param {string} caster @param {ReturnType<typeof spellsInForce>[number]} spell */
function spellInForce(caster, { id, name, trigger, terms }) {
  /** @param {string} label @param {string} reason */
  const endButton = (label, reason) =>
    button(label, () => act({ type: "end_spell", caster, spell: id, reason }), {
      class: "small",
      "aria-label": `${label} ${name}`,
    });
  return h(
    "div",
    { class: "lasting" },
    h("span", {}, named(name), h("small", {}, terms)),
    trigger && endButton("Trigger", "trigger"),
    endButton("End", "cancel"),
  );
}

/** @param {Waiting} pending */
const decision = ({ question, choices }) =>
  h(
    "div",
    { class: "pending" },
    h("p", {}, question),
    row(choices.map(({ label, request }) => button(label, () => act(request), { class: "small" }))),
  );

/** @param {CasterState} caster */
function about({ standing, sheet, shown, alias }) {
  const taken = sheet.classes?.map(({ name, level }) => `${name} ${level}`).join(" / ");
  const classes = taken || (sheet.level && `Level ${sheet.level}`) || "";
  return h(
    "p",
    { class: "about" },
    health(standing),
    classes && h("span", {}, classes),
    standing.hidden && badge("NPC"),
    !shown && badge("Off air"),
    shown && alias && badge(`On air as ${alias}`, "accent"),
  );
}

/** @param {CasterState} caster */
export function casterSummary(caster) {
  const { standing } = caster;
  const { id, name, pools, pending } = standing;
  return [
    h("h3", { title: name }, named(name)),
    about(caster),
    ...pools.map(poolBar),
    ...statusLines(standing),
    ...pending.map(decision),
    ...spellsInForce(standing, store.clock.round).map((spell) => spellInForce(id, spell)),
  ];
}
