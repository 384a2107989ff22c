/** Adds a caster from her class, level and scores. */

/** @import { ClassOnOffer } from "/js-shim/core/protocol" */
import { check, group, number, select, slot, text } from "/js-shim/core/forms/fields.mjs";
import { button } from "/pages/shared/elements.mjs";
import { notifyError } from "../parts/notices.mjs";
import { remember, remembered } from "../store.mjs";
import { openNewSheet } from "../table/sheet-dialog.mjs";
import { classTables } from "./class-tables.mjs";
import { draftDialog, draftView } from "./draft-dialog.mjs";
import { newCasters } from "./new-casters.mjs";
import { spellListFields } from "./spell-list-fields.mjs";

const SCORES = {
  str: "Strength",
  dex: "Dexterity",
  con: "Constitution",
  int: "Intelligence",
  wis: "Wisdom",
  cha: "Charisma",
};
const EXTRA_SLOTS = { school: "Specialist, with a school slot", domain: "Has a domain, with its slot" };
const WAITING =
  "Give a level, a class and its casting score, and her slots, saves and hit points appear here. " +
  "For Metatholm, another class or several, press Full sheet.";

/** The fields that depend on the class. The casting score comes first. @param {ClassOnOffer} chosen */
function classFields({ ability, scores, extra_slot }) {
  const range = { min: 1, max: 200 };
  return group({
    [ability]: number(SCORES[ability], { ...range, required: true }),
    ...Object.fromEntries(scores.map((score) => [score, number(SCORES[score], { ...range, placeholder: "10" })])),
    max_hp: number("Hit points", { min: 1, max: 100_000, placeholder: "By class" }),
    ...(extra_slot && { extra_slot: check(EXTRA_SLOTS[extra_slot], { wide: true }) }),
  });
}

/** @param {string} [justAdded] The name of the caster whom she has just saved. */
export async function openByClass(justAdded) {
  const answer = await classTables();
  if (answer.type === "error") return notifyError(answer);
  const { classes } = answer;
  const each = (/** @type {"game" | "name"} */ key) => [...new Set(classes.map((one) => one[key]))];
  const games = each("game").map((name) => ({ id: name, name }));
  // A party shares its game and usually its level, so those are remembered, and stand before the field with the focus.
  const party = group({
    game: select("Game", games),
    level: number("Level", { required: true, min: 1, max: 20, autofocus: !remembered("level") }),
  })({ game: remembered("game"), level: remembered("level") });
  const who = group({
    name: text("Name", { required: true, maxlength: 200, autofocus: Boolean(remembered("level")) }),
    className: select("Class", [{ id: "", name: "Choose…" }, ...each("name")], { required: true }),
  })();
  const scores = slot();
  const spells = spellListFields();
  const npc = check("NPC: hidden from viewers", { wide: true })();
  const casters = newCasters();
  /** @type {ClassOnOffer | undefined} */
  let chosen;
  /** What she typed for a class comes back if she returns to it. */
  const entered = {};

  function showClass() {
    const found = classes.find(({ game, name }) => game === party.read().game && name === who.read().className);
    if (found === chosen || !found) return;
    Object.assign(entered, scores.read(), found.extra_slot !== chosen?.extra_slot && { extra_slot: false });
    chosen = found;
    scores.set(classFields(chosen)(entered));
    spells.setPrepares(chosen.prepares);
  }
  for (const { node } of [party, who]) node.addEventListener("input", showClass);

  function query() {
    const { max_hp, extra_slot, ...typed } = scores.read() ?? {};
    const { level } = party.read();
    if (!chosen || !who.read().className || !level || !typed[chosen.ability]) return;
    const abilities = Object.fromEntries([chosen.ability, ...chosen.scores].map((score) => [score, typed[score]]));
    const fields = { name: who.read().name ?? "New caster", level, abilities, max_hp, extra_slot, ...spells.read() };
    return { type: /** @type {const} */ ("class_sheet"), class_table: chosen.id, ...fields };
  }

  async function toFullSheet() {
    const [draft] = await opened.refresh();
    const start = { ...draft?.sheet, name: who.read().name, hidden: npc.read() };
    // With no class chosen there is little to come back to.
    if (!chosen && !spells.read().spells) opened.dialog.close();
    openNewSheet(start, { problems: draft?.problems, onAccepted: () => opened.dialog.close() });
  }

  const opened = draftDialog({
    title: "Add a caster",
    verb: "Save caster",
    fields: [party.node, who.node, scores.node, spells.node, npc.node],
    waiting: `${justAdded ? `${justAdded} is added. ` : ""}${WAITING}`,
    read: () => [party, who, scores, spells, npc].map((control) => control.read()),
    query,
    view: (drafts) => drafts.map((draft) => draftView(draft)),
    footer: casters.node,
    aside: button("Full sheet", toFullSheet, { class: "aside" }),
    next: { label: "Save and next", run: () => openByClass(who.read().name) },
    async save([{ sheet }], cancel) {
      remember("game", party.read().game);
      remember("level", String(party.read().level));
      return casters.doubt([sheet]) || casters.add({ ...sheet, hidden: npc.read() }, cancel);
    },
  });
}
