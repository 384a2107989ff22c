// Turns dnd5e's classes, slots and spells into spellbooks.
/** @import { Spellbook } from "../../../core/protocol" */
/** @import { Actor, Item } from "./dnd5e" */
import { t } from "../../foundry.mjs";
import { SheetError } from "../../sheet-errors.mjs";
import { spellId } from "../../spell-ids.mjs";
import { abilityOf, number } from "../shared.mjs";
import { classIdOf, methodOf } from "./versions.mjs";

const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
/** The book of a creature with no class, and of pact spells when they are cast with mana. */
const OTHER = "other-spells";

/** The levels at which she has spell slots. Pact slots are not among them. @param {Actor} actor */
export const slotLevels = ({ system }) => LEVELS.filter((level) => system.spells?.[`spell${level}`]?.max);

/** False for the copy that dnd5e keeps of a spell that a wand or a feature casts. @param {Item} item */
export const isOwnSpell = (item) => item.type === "spell" && !item.flags.dnd5e?.cachedFor;

/** @param {Item} item */
function isPrepared(item) {
  const old = !("method" in item.system) && item.system.preparation;
  return old ? old.mode === "always" || old.prepared : number(item, "system.prepared") > 0;
}

/** The classes that give spell slots, which version 5.0 calls `leveled`. @param {Actor} actor */
const slotClasses = (actor) =>
  actor.itemTypes.class.filter(({ spellcasting }) => ["spell", "leveled"].includes(String(spellcasting?.type)));

/** @param {Item} characterClass */
const prepares = (characterClass) => Boolean(characterClass.spellcasting?.preparation?.formula);

/** The book that holds her slots. @param {Actor} actor */
export const firstBook = (actor) => slotClasses(actor)[0]?.identifier ?? OTHER;

/**
 * A spell of no class goes where it must be prepared, so that a gap in the sheet makes nothing cheaper.
 * @param {Actor} actor @param {Item} item
 */
export function bookOf(actor, item) {
  if (methodOf(item) !== "spell") return OTHER;
  const classes = slotClasses(actor);
  const owner = classes.find(({ identifier }) => identifier === classIdOf(item));
  return (owner ?? classes.find(prepares))?.identifier ?? firstBook(actor);
}

/** Those above level 0 that slots can cast. @param {Actor} actor */
const slotSpells = (actor) =>
  actor.itemTypes.spell.filter((item) => isOwnSpell(item) && item.system.level !== 0 && methodOf(item) === "spell");

/** Pact spells, and those of any similar method that a module adds, can be cast with a spell slot. @param {Item} item */
function needsOtherBook(item) {
  const method = methodOf(item);
  if (typeof method === "string") return !["spell", "atwill", "innate", "ritual", ""].includes(method);
  throw new SheetError(t("Error.Field", { path: `${item.name}: system.method`, value: String(method) }));
}

/** The row of the slot table that dnd5e uses for all her classes together. Pact levels do not count. @param {Actor} actor */
function casterLevel(actor) {
  const classes = slotClasses(actor);
  // Version 5.0 adds to `slot`, and later ones to `spell`.
  const progression = { spell: 0, slot: 0 };
  for (const each of classes)
    actor.constructor.computeClassProgression(progression, each, { actor, count: classes.length });
  return progression.spell || progression.slot || actor.system.attributes.spell?.level || undefined;
}

/** @param {Actor} actor @param {Item} characterClass @returns {Spellbook} */
function classBook(actor, characterClass) {
  const { identifier: id, name, spellcasting } = characterClass;
  const book = { id, name, class: id, ability: abilityOf(spellcasting?.ability) };
  if (!prepares(characterClass)) return { ...book, casting: "spontaneous" };
  const rows = slotSpells(actor)
    .filter((item) => isPrepared(item) && bookOf(actor, item) === id)
    .map((item) => ({ id: spellId(item), name: item.name, level: number(item, "system.level"), count: 1 }));
  // A spell that two features grant is still prepared once.
  const prepared = [...new Map(rows.map((row) => [row.id, row])).values()];
  return { ...book, casting: "hybrid", counts_on_sheet: false, prepared };
}

/** Classes share one set of slots, which the first book holds. @param {Actor} actor @returns {Spellbook[]} */
export function readBooks(actor) {
  const books = slotClasses(actor).map((each) => classBook(actor, each));
  const hasOthers = actor.itemTypes.spell.filter(needsOtherBook).length > 0;
  if (!books.length || hasOthers) {
    const ability = abilityOf(actor.system.attributes.spellcasting);
    books.push({ id: OTHER, name: t("Dnd5e.Other"), casting: "spontaneous", ability });
  }
  const counts = LEVELS.map((level) => [level, number(actor, `system.spells.spell${level}.max`)]);
  const slots = Object.fromEntries(counts.filter(([, count]) => count));
  const caster_level = casterLevel(actor);
  return books.map((book, index) => ({ ...book, caster_level, ...(index ? { slots_from: books[0].id } : { slots }) }));
}

/** @param {Actor} actor */
export function warnings(actor) {
  const classes = slotClasses(actor);
  const spells = slotSpells(actor);
  const hasNothingPrepared = (/** @type {Item} */ each) => {
    const own = spells.filter((item) => bookOf(actor, item) === each.identifier);
    return prepares(each) && own.length && !own.some(isPrepared);
  };
  return Object.entries({
    Unprepared: classes.filter(hasNothingPrepared),
    NoClass: classes.length > 1 ? spells.filter((item) => !classIdOf(item) && !isPrepared(item)) : [],
  }).flatMap(([key, items]) =>
    items.length ? t(`Dnd5e.${key}`, { names: items.map(({ name }) => name).join(", ") }) : [],
  );
}
