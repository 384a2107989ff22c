// Pearls of power and bonded items. Neither system gives them any mechanics, so they are known by their names.
/** @import { SpecialAbility } from "../../../core/protocol" */
/** @import { Intent } from "../../adapter" */
/** @import { CommonItem, Counter } from "./types" */
import { t } from "../../foundry.mjs";
import { SheetError } from "../../sheet-errors.mjs";
import { readUses } from "./sheet.mjs";

const PEARL = /^pearls? of power\b/i;
const BONDED_ITEM = /^(?!.*familiar)(arcane bond|bonded (item|object))\b|\((bonded (item|object)|arcane bond)\)/i;
const TWO_SPELLS = /two.spells/i;
const TWO_SPELL_PEARL_LEVEL = 6;

/** @param {CommonItem} item @returns {"recall" | "free_cast" | undefined} */
export function givenBy({ type, name, system }) {
  if (["spell", "buff", "class"].includes(type) || system.quantity === 0) return undefined;
  if (PEARL.test(name)) return "recall";
  return BONDED_ITEM.test(name) ? "free_cast" : undefined;
}

/** The level in a pearl's name, as in "Pearl of Power (3rd)". @param {CommonItem} pearl */
const pearlLevel = ({ name }) => Number(name.match(/\b([1-9])(?:st|nd|rd|th)?\b/i)?.[1]) || undefined;

/** A pearl recalls a spell of its own level. One whose name gives no level recalls any. @param {CommonItem} item @param {CommonItem} spell */
export function reaches(item, { system: { level } }) {
  if (level < 1) return false;
  if (givenBy(item) === "free_cast") return true;
  return TWO_SPELLS.test(item.name) ? level <= TWO_SPELL_PEARL_LEVEL : level === (pearlLevel(item) ?? level);
}

/** The daemon counts the uses of one that has no daily uses on the sheet. @param {CommonItem} item @param {Counter} counter @returns {SpecialAbility} */
export function readMagicItem(item, counter) {
  const gives = givenBy(item);
  const isDouble = TWO_SPELLS.test(item.name);
  const count = gives === "recall" ? Math.min(100, item.system.quantity ?? 1) * (isDouble ? 2 : 1) : 1;
  return {
    id: item.id,
    name: item.name,
    category: "supernatural",
    gives,
    spell_level: gives === "recall" ? (isDouble ? TWO_SPELL_PEARL_LEVEL : pearlLevel(item)) : undefined,
    ...(counter ? readUses(item, counter) : { per_day: count }),
  };
}

/**
 * The `ability` of a request whose intent names such an item. The intent may be forged, so the item is checked here.
 * @param {CommonItem} spell @param {Intent} intent
 */
export function abilityUsedFor(spell, { details }) {
  if (!details?.magicItem) return undefined;
  const item = spell.actor.items.get(String(details.magicItem));
  if (!item || !givenBy(item) || !reaches(item, spell))
    throw new SheetError(t("MagicItem.Unfit", { spell: spell.name }));
  return item.id;
}
