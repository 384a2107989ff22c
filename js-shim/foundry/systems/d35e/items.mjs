// What using each item of a D35E sheet means, and where it counts its uses.
/** @import { Counter, SpellFacts } from "../third-edition/types" */
/** @import { Actor, Book, Item } from "./types" */
import { tableRules } from "../../casters.mjs";
import { MODULE } from "../../foundry.mjs";
import { givenBy } from "../third-edition/magic-items.mjs";
import { CATEGORIES, spellsIn } from "../third-edition/sheet.mjs";
import { plainText } from "../third-edition/text.mjs";

const EPIC = 10;

/** @param {Actor} actor */
const booksOf = (actor) => actor.system.attributes?.spells?.spellbooks ?? {};

/** @param {Item} spell @returns {Book | undefined} */
export const bookOf = (spell) => booksOf(spell.actor)[spell.system.spellbook];

/** @param {Book} book */
export const hasSlots = (book) => Object.values(book.spells ?? {}).some((level) => Number(level?.max) > 0);

/** Older sheets say so in `mode`. @param {Item} spell */
export const isAtWill = ({ system }) => Boolean(system.atWill) || system.preparation?.mode === "atwill";

/** Under any other rule D35E keeps the power points itself. */
const poolHasPowerPoints = () => [tableRules().preset, tableRules().also].flat().includes("power-points");

/** The request that using this item makes, if any. Epic spells are left alone. @param {Item} item */
export function requestType(item) {
  const { type, system } = item;
  if (type === "spell") {
    const isPsionicBook = bookOf(item)?.usePowerPoints;
    if (isPsionicBook && poolHasPowerPoints() && system.spellbook !== "spelllike" && system.level < EPIC) return "cast";
    if (isPsionicBook || system.isPower || system.level >= EPIC) return undefined;
    if (system.spellbook !== "spelllike") return "cast";
  }
  const isFeature =
    type === "feat" && String(system.abilityType) in CATEGORIES && (item.hasAction || item.isCharged) && !givenBy(item);
  return (type === "spell" || isFeature) && game.settings.get(MODULE, "abilities") ? "use_ability" : undefined;
}

/** @param {Actor} actor @param {string} book */
export const manaSpellsIn = (actor, book) => spellsIn(actor, book).filter((item) => requestType(item) === "cast");

/** The books that feed the pool, each with its id. Every sheet has all four, and nothing says which are in use. @param {Actor} actor */
export const manaBooks = (actor) =>
  Object.entries(booksOf(actor)).filter(([id, book]) => {
    if (id === "spelllike" || (book.usePowerPoints && !poolHasPowerPoints())) return false;
    return (book.usePowerPoints ? book.class : hasSlots(book)) || manaSpellsIn(actor, id).length;
  });

/** Copies, or daily uses of which each use takes exactly one. D35E itself spends any other kind. @param {Item} item @returns {Counter} */
export function counterOf(item) {
  const { uses, linkedChargeItem, recharge, requiresPsionicFocus } = item.system;
  if (linkedChargeItem?.id && requestType(item) !== "cast") return undefined;
  if (item.type === "spell") {
    const { spontaneous, usePowerPoints } = bookOf(item) ?? {};
    if (isAtWill(item) || spontaneous || usePowerPoints) return undefined;
    return { left: "system.preparation.preparedAmount", max: "system.preparation.maxAmount" };
  }
  if (uses?.per !== "day") return undefined;
  const takesOne = item.chargeCost === 1 && uses.autoDeductCharges && !uses.allowMultipleUses;
  const isPlain = !uses.rechargeFormula && !recharge?.enabled && !requiresPsionicFocus;
  return takesOne && isPlain ? { left: "system.uses.value", max: "system.uses.max" } : undefined;
}

/** @param {Item} spell @returns {SpellFacts} */
export function factsOf(spell) {
  const { actionType, activation, range, spellDuration, target, save, description, level, isPower } = spell.system;
  const text = plainText(description?.value);
  // The compendium writes this, in lower case, for a spell that takes its duration from another, as Call Lightning Storm does.
  const isBorrowed = spellDuration === "instantaneous" && /functions like|\bis like/i.test(text);
  const action = {
    id: "cast",
    type: actionType ?? "",
    activation: activation?.type ?? "",
    range: range?.units ?? "",
    duration: isBorrowed ? "see text" : (spellDuration ?? "").trim().toLowerCase(),
    target: target?.value ?? "",
    area: spell.system.spellArea || spell.system.spellEffect || "",
    save: save?.description?.trim() || save?.type || "",
    rollsDice: Boolean(spell.hasAttack || spell.hasDamage),
    isFree: false,
  };
  return {
    actions: [action],
    text,
    isUnlimited: (!level && !isPower) || isAtWill(spell),
  };
}
