/** A spellbook's derived numbers, as pf1 11.11 has them. */

import { amount } from "./dice.mjs";
import { LEVELS } from "./model.mjs";

/** The class level at which a spell level opens, and its slots from then on. */
const MEDIUM = {
  opens: (level) => (level > 6 ? Infinity : 3 * level - 2),
  slots: [1, 2, 3, 3, 4, 4, 4, 4, 5],
  lag: (level) => (level > 5 ? 1 : 0),
};
const LATE = (level) => (level === 1 ? 1 : 2 * level);
const PROGRESSIONS = {
  "prepared high": { opens: (level) => 2 * level - 1, slots: [1, 2, 2, 3, 3, 3, 4], cantrips: [3, 4], lag: () => 1 },
  "prepared med": { ...MEDIUM, cantrips: [3, 4, 4, 4, 4, 5] },
  "spontaneous high": { opens: LATE, slots: [3, 4, 5, 6], cantrips: [Infinity], lag: () => 2 },
  "spontaneous med": { ...MEDIUM, cantrips: [Infinity] },
  "hybrid high": { opens: LATE, slots: [2, 3, 4], cantrips: [Infinity], lag: () => 1 },
};

const step = (row, index) => (index < 0 ? NaN : row[Math.min(index, row.length - 1)]);

/** NaN for a level out of reach. */
function automaticSlots(book, level, classLevel, modifier) {
  const name = `${book.spellPreparationMode} ${book.casterType}`;
  const progression = PROGRESSIONS[name];
  if (!progression) throw new Error(`The stand-in has no slot table for a ${name} book`);
  if (level === 0) return step(progression.cantrips, classLevel - 1);
  const bonus = Math.max(0, Math.ceil((modifier - level + 1) / 4));
  const domain = book.spellPreparationMode === "spontaneous" ? 0 : book.domainSlotValue || 0;
  const slots = step(progression.slots, classLevel - progression.opens(level));
  // The last two class levels hurry the highest spell levels up to the full number.
  const least = classLevel < 19 ? 0 : progression.slots.at(-1) - (classLevel === 19 ? progression.lag(level) : 0);
  return Math.max(slots, least) + bonus + domain;
}

export function prepareBook(actor, id) {
  const book = actor.system.attributes.spells.spellbooks[id];
  book.label = book.name || (id === "spelllike" ? "Spell-like" : id[0].toUpperCase() + id.slice(1));
  book.cl.total = 0;
  book.concentration = { total: 0 };
  if (!book.inUse) return;

  const ability = actor.system.abilities[book.ability] ?? { total: 10, mod: 0 };
  const classLevel = book.class === "_hd" ? actor.system.attributes.hd.total : (actor.classes[book.class]?.level ?? 0);
  const base = classLevel + (actor.type === "npc" ? book.cl.base || 0 : 0);
  book.label = book.name || (book.class === "_hd" ? "Spell-like" : actor.classes[book.class]?.name) || book.label;
  if (book.autoSpellLevelCalculation) book.cl.autoSpellLevelTotal = base;
  book.cl.total = base + amount(book.cl.formula) + actor._bonus("cl");
  book.concentration = { total: book.cl.total + ability.mod + actor._bonus("concentration") };
  if (book.autoSpellLevelCalculation) book.spellPoints.useSystem = false;
  book.spellPoints.max = book.spellPoints.useSystem ? amount(book.spellPoints.maxFormula) : 0;
  book.spontaneous = book.spellPreparationMode !== "prepared" || book.spellPoints.useSystem;

  const spells = actor.itemTypes.spell.filter((spell) => spell.system.spellbook === id && !spell.system.atWill);
  for (const level of LEVELS) {
    const slots = book.spells[`spell${level}`];
    if (book.autoSpellLevelCalculation) slots.max = automaticSlots(book, level, Math.clamp(base, 1, 20), ability.mod);
    else if (level > 0 || book.hasCantrips) slots.max = slots.base || 0;
    if (ability.total - 10 < level) slots.lowAbilityScore = true;

    // A prepared book's `value` is the slots not yet filled, not the casts left.
    const filled = spells
      .filter(({ system }) => system.level === level)
      .reduce((sum, { system }) => sum + system.preparation.max * system.slotCost, 0);
    const domain = level > 0 && !book.autoSpellLevelCalculation ? book.domainSlotValue || 0 : 0;
    if (!book.spontaneous) slots.value = (slots.max + domain || filled) - filled;
    else if (!Number.isFinite(slots.value)) slots.value = slots.max || 0;
  }
}
