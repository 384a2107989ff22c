// Reads a D35E sheet.
/** @import { SpecialAbility, Spellbook } from "../../../core/protocol" */
/** @import { Intent } from "../../adapter" */
/** @import { Actor, Book, Item } from "./types" */
import { t } from "../../foundry.mjs";
import { abilityOf } from "../shared.mjs";
import { abilityUsedFor, givenBy, readMagicItem } from "../third-edition/magic-items.mjs";
import * as common from "../third-edition/sheet.mjs";
import { bookOf, counterOf, factsOf, hasSlots, isAtWill, manaBooks, manaSpellsIn, requestType } from "./items.mjs";
import { askSlotLine, bookFrom, findSlotLine } from "./monsters.mjs";
import { penaltyOn } from "./penalty.mjs";

export const HEALTH = "system.attributes.hp";

/** The wizard class always has `hasSpecialSlot`, but only a specialist gets the slot. @param {Actor} actor @param {[string, Book]} pair */
function hasSpecialSlot(actor, [id, book]) {
  if (!book.hasSpecialSlot || !hasSlots(book)) return false;
  const isSchool = (/** @type {Item} */ { system }) =>
    system.spellSpecializationName && !system.spellSpecialization?.isDomain;
  const isFilled = manaSpellsIn(actor, id).some(({ system }) => system.specialPrepared);
  return book.spellcastingType !== "arcane" || isFilled || actor.itemTypes.feat.some(isSchool);
}

/** @param {Actor} actor @param {string} id */
const preparedIn = (actor, id) =>
  manaSpellsIn(actor, id)
    .filter(counterOf)
    .flatMap((item) => {
      const { preparedAmount, maxAmount } = item.system.preparation;
      return common.preparedRow(item, { count: preparedAmount ?? 0, perDay: maxAmount ?? 0 });
    });

/** The prose describes one book, which is taken to be her first without slots. @param {Actor} actor @param {[string, Book]} pair */
function proseOf(actor, [id, book]) {
  const [first] = manaBooks(actor).filter(([, each]) => !each.class && !each.usePowerPoints && !hasSlots(each));
  return first?.[0] === id ? findSlotLine(actor, { id, name: book.name || id }) : undefined;
}

/** What stands in for the slots of a book that has none. @param {Actor} actor @param {[string, Book]} pair @returns {Partial<Spellbook>} */
function withoutSlots(actor, [id, book]) {
  const prepared = preparedIn(actor, id);
  const spells = manaSpellsIn(actor, id).filter((spell) => !isAtWill(spell));
  const isUnknown = !book.class && !prepared.length && spells.some(({ system }) => system.level > 0);
  const line = proseOf(actor, [id, book]) ?? (isUnknown && askSlotLine(actor, { ...book, id, name: book.name || id }));
  if (line) return bookFrom(line, { spells, hasCopies: prepared.length > 0 || Boolean(book.spontaneous) });
  /** @type {Record<string, number>} */
  const slots = {};
  for (const { level, per_day } of prepared) slots[level] = (slots[level] ?? 0) + Number(per_day);
  return { slots };
}

/** @param {Actor} actor @param {[string, Book]} pair @returns {Spellbook} */
function readBook(actor, [id, book]) {
  const bookClass = actor.system.classes?.[book.class ?? ""];
  /** @type {Spellbook} */
  const read = {
    id,
    name: book.name || id,
    casting: book.spontaneous || book.usePowerPoints ? "spontaneous" : "prepared",
    slots: book.usePowerPoints ? undefined : common.readSlots(actor, id),
    domain_slots: Number(hasSpecialSlot(actor, [id, book])),
    prepared: preparedIn(actor, id),
    tradition: common.traditionOf(book.spellcastingType),
    class: common.classOf(bookClass?.name),
    class_level: bookClass && common.levelOf(bookClass.level + (Number(book.bonusPrestigeCl) || 0)),
    caster_level: common.levelOf(book.cl?.total),
    // A psionic class leaves its book's ability blank, and names it for bonus points instead.
    ability: abilityOf(book.ability || actor.items.get(bookClass?.id)?.system.powerPointBonusBaseAbility),
    ...(!book.usePowerPoints && !hasSlots(book) && withoutSlots(actor, [id, book])),
  };
  return { ...read, prepares_cantrips: read.casting === "prepared" && Number(read.slots?.[0]) > 0 };
}

/** @param {Item} item @returns {SpecialAbility} */
function readAbility(item) {
  const { abilityType, activation, level, save } = item.system;
  return {
    id: item.id,
    name: item.name,
    action: common.actionOf(activation?.type),
    ...(item.type === "spell"
      ? { category: "spell_like", spell_level: level, ability: abilityOf(bookOf(item)?.ability) }
      : { category: common.CATEGORIES[String(abilityType)], save_dc: Number(save?.dc) || undefined }),
    ...common.readUses(item, counterOf(item)),
  };
}

/** @param {Actor} actor */
export const read = (actor) => ({
  ...common.readCreature(actor, { healthPath: HEALTH, penalty: penaltyOn(actor) }),
  spellbooks: manaBooks(actor).map((pair) => readBook(actor, pair)),
  special_abilities: [
    ...actor.items.filter((item) => requestType(item) === "use_ability").map(readAbility),
    ...actor.items.filter(givenBy).map((item) => readMagicItem(item, counterOf(item))),
  ],
});

/** @param {Actor} actor @param {Intent} intent */
export function request(actor, intent) {
  const item = common.itemOf(actor, intent, requestType);
  // Only an actor with a token has these as statuses too.
  const { paralyzed, pinned } = actor.system.attributes.conditions;
  const situation = { paralysed: Boolean(paralyzed), bound: Boolean(pinned) };
  if (intent.type === "use_ability") return { ability: item.id, situation };
  const { spellbook, clOffset = 0 } = item.system;
  const book = bookOf(item);
  const spell = common.readSpell(item, {
    facts: factsOf(item),
    kind: book?.spellcastingType,
    // A monster's book has a caster level of 0, and her spells then run until a rest.
    casterLevel: book?.cl?.total ? book.cl.total + Number(clOffset) : 0,
  });
  // No power is free, though the compendium has some at level 0.
  const level = book?.usePowerPoints ? Math.max(1, spell.level) : spell.level;
  const ability = abilityUsedFor(item, intent);
  return { spellbook, spell: { ...spell, level, at_will: isAtWill(item) }, ability, situation };
}

/** @param {Actor} actor */
export const warnings = (actor) =>
  manaBooks(actor).flatMap(([id, book]) => {
    const isGuessed = !book.usePowerPoints && !hasSlots(book) && preparedIn(actor, id).length > 0;
    return isGuessed && !proseOf(actor, [id, book]) ? t("D35e.NoSlots", { book: book.name || id }) : [];
  });
