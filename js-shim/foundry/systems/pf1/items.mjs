// What using each item of a pf1 sheet means, and where it counts its uses.
/** @import { Counter, SpellAction, SpellFacts } from "../third-edition/types" */
/** @import { ActionData, Actor, Book, Item } from "./types" */
import { MODULE } from "../../foundry.mjs";
import { givenBy } from "../third-edition/magic-items.mjs";
import { CATEGORIES } from "../third-edition/sheet.mjs";
import { plainText } from "../third-edition/text.mjs";

/** @type {Record<string, string>} */
const DURATIONS = { inst: "instantaneous", perm: "permanent", seeText: "see text" };

/** A book that uses pf1's own spell points is left alone. @param {Book | undefined} book */
const usesSlots = (book) => Boolean(book?.inUse) && !book?.spellPoints?.useSystem;

/** The books that feed the pool, each with its id. @param {Actor} actor */
export const manaBooks = (actor) =>
  Object.entries(actor.system.attributes?.spells?.spellbooks ?? {}).filter(
    ([id, book]) => id !== "spelllike" && usesSlots(book),
  );

/** The request that using this item makes, if any. @param {Item} item */
export function requestType(item) {
  const { type, system } = item;
  if (type === "spell" && !usesSlots(item.spellbook)) return undefined;
  if (type === "spell" && system.spellbook !== "spelllike") return "cast";
  const isFeature = type === "feat" && String(system.abilityType) in CATEGORIES && item.hasAction && !givenBy(item);
  return (type === "spell" || isFeature) && game.settings.get(MODULE, "abilities") ? "use_ability" : undefined;
}

/** Copies, or daily uses of which each use takes exactly one. pf1 itself spends any other kind. @param {Item} item @returns {Counter} */
export function counterOf({ type, system, links, spellbook }) {
  const takesOne = (/** @type {Pick<ActionData, "uses" | "conditionals">} */ { uses, conditionals = [] }) =>
    ["", "1"].includes(uses?.autoDeductChargesCost ?? "") &&
    !(uses?.perAttack || uses?.self?.per || conditionals.length);
  const isCast = type === "spell" && system.spellbook !== "spelllike";
  if (!isCast && ![system, ...(system.actions ?? [])].every(takesOne)) return undefined;
  const isCounted =
    type === "spell" ? !system.atWill && !spellbook?.spontaneous : system.uses?.per === "day" && !links?.charges;
  const path = type === "spell" ? "system.preparation" : "system.uses";
  return isCounted ? { left: `${path}.value`, max: `${path}.max` } : undefined;
}

/** @param {ActionData["duration"]} duration */
function durationText({ units = "", value = "" } = {}) {
  if (units === "spec" || !units) return value;
  return DURATIONS[units] ?? (value === "@cl" ? `1 ${units}/level` : `${value} ${units}`);
}

/** @param {ActionData} data @returns {SpellAction} */
function readAction({ _id, actionType = "", activation, range, duration, target, area, effect, save, damage, uses }) {
  return {
    id: _id,
    type: actionType,
    activation: activation?.type ?? "",
    range: range?.units ?? "",
    duration: durationText(duration).trim().toLowerCase(),
    target: target?.value ?? "",
    area: area || effect || "",
    save: `${save?.description || save?.type || ""}${save?.harmless ? " (harmless)" : ""}`,
    rollsDice: /(ak|cman)$/.test(actionType) || Boolean(damage?.parts?.length),
    isFree: uses?.autoDeductChargesCost === "0",
  };
}

/** @param {Item} spell @returns {SpellFacts} */
export const factsOf = ({ system }) => ({
  actions: (system.actions ?? []).map(readAction),
  text: plainText(system.description?.value),
  isUnlimited: system.level === 0 || Boolean(system.atWill),
});
