// Pearls of power and bonded items. No character sheet gives them any mechanics, so they are known by their names.
/** @import { SpecialAbility } from "./protocol" */

const PEARL = /^pearls? of power\b/i;
const BONDED_ITEM = /^(?!.*familiar)(arcane bond|bonded (item|object))\b|\((bonded (item|object)|arcane bond)\)/i;
const TWO_SPELL_PEARL_LEVEL = 6;
const MAX_PEARLS = 100;

/** @param {string} name */
export const isTwoSpellPearl = (name) => /two.spells/i.test(name);

/**
 * The item as the daemon's ability, or undefined if it is neither. A pearl's level is in its name, as in "Pearl of Power (3rd)".
 * @param {string} id @param {string} name @param {number} quantity
 * @returns {SpecialAbility | undefined}
 */
export function magicItem(id, name, quantity = 1) {
  const item = { id, name, category: /** @type {const} */ ("supernatural") };
  if (quantity === 0) return undefined;
  if (!PEARL.test(name)) return BONDED_ITEM.test(name) ? { ...item, gives: "free_cast", per_day: 1 } : undefined;
  const pearls = Math.min(quantity, MAX_PEARLS);
  if (isTwoSpellPearl(name))
    return { ...item, gives: "recall", spell_level: TWO_SPELL_PEARL_LEVEL, per_day: 2 * pearls };
  const level = Number(name.match(/\b([1-9])(?:st|nd|rd|th)?\b/i)?.[1]) || undefined;
  return { ...item, gives: "recall", spell_level: level, per_day: pearls };
}
