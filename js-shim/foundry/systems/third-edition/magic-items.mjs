// The pearls of power and bonded items on a sheet.
/** @import { SpecialAbility } from "../../../core/protocol" */
/** @import { Intent } from "../../adapter" */
/** @import { CommonItem, Counter } from "./types" */
import { isTwoSpellPearl, magicItem } from "../../../core/magic-items.mjs";
import { t } from "../../foundry.mjs";
import { SheetError } from "../../sheet-errors.mjs";
import { readUses } from "./sheet.mjs";

/** @param {CommonItem} item */
const abilityOfItem = ({ id, name, type, system }) =>
  ["spell", "buff", "class"].includes(type) ? undefined : magicItem(id, name, system.quantity ?? 1);

/** "recall" for a pearl, and "free_cast" for a bonded item. @param {CommonItem} item */
export const givenBy = (item) => abilityOfItem(item)?.gives;

/** A pearl recalls a spell of its own level. One whose name gives no level recalls any. @param {CommonItem} item @param {CommonItem} spell */
export function reaches(item, { system: { level } }) {
  const itemLevel = abilityOfItem(item)?.spell_level ?? level;
  return level >= 1 && (isTwoSpellPearl(item.name) ? level <= itemLevel : level === itemLevel);
}

/** The daemon counts the uses of one that has no daily uses on the sheet. @param {CommonItem} item @param {Counter} counter */
export const readMagicItem = (item, counter) =>
  /** @type {SpecialAbility} */ ({ ...abilityOfItem(item), ...(counter && readUses(item, counter)) });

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
