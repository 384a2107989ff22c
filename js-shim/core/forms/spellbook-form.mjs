/** The part of a sheet's form that edits spellbooks. */

/** @import { Spellbook } from "../protocol" */
import { randomId } from "../connection.mjs";
import { check, folded, group, headed, list, number, numbers, select, shaped, text, validated } from "./fields.mjs";
import { components, isSameName, NONE, renamable } from "./spell-parts.mjs";

export const SCORES = ["str", "dex", "con", "int", "wis", "cha"];
const SPELL_LEVELS = Array.from({ length: 10 }, (_, level) => String(level));

const spellName = text("Spell", { required: true });
const spellLevel = number("Level", { required: true, min: 0, max: 9 });

const preparedSpell = shaped(
  group({
    name: spellName,
    level: spellLevel,
    per_day: number("Copies", { min: 0, placeholder: "1" }),
    count: number("Left today", { min: 0, placeholder: "All" }),
  }),
  {
    show(stored) {
      const per_day = stored.per_day ?? stored.count;
      return { ...stored, per_day, count: stored.count === per_day ? undefined : stored.count };
    },
    store: ({ per_day = 1, count = per_day, ...spell }) => ({ ...spell, per_day, count }),
  },
);

const checkedPreparedSpell = validated(preparedSpell, {
  count: ({ count, per_day }) => count > per_day && `That is more than her copies a day, which are ${per_day}.`,
});

const knownSpell = group({ name: spellName, level: spellLevel, "...": components });

/** A new row shares the id of the book's spell of that name, which a tabletop may have chosen. @param {Spellbook} book */
function matchSpellsByName(book) {
  const all = [...(book.prepared ?? []), ...(book.spells ?? [])];
  for (const spell of all) spell.id ??= all.find(({ id, name }) => id && isSameName(name, spell.name))?.id;
  return book;
}

const spellbook = shaped(
  group({
    name: text("Spellbook", { required: true, placeholder: "Wizard" }),
    casting: select("Casting", ["prepared", "spontaneous", { id: "hybrid", name: "Hybrid (arcanist)" }]),
    tradition: select("Tradition", [NONE, "arcane", "divine"]),
    ability: select("Casting ability", [NONE, ...SCORES]),
    caster_level: number("Caster level", { min: 0 }),
    class: text("Casts as class", { help: "For some house rules." }),
    slots: numbers("Slots per day by level", SPELL_LEVELS, 0),
    bonus: check("Add the casting ability's bonus slots", { wide: true }),
    prepares_cantrips: check("Prepares cantrips", { wide: true }),
    prepared: headed("Prepared spells", list("prepared spell", renamable(checkedPreparedSpell))),
    spells: folded("Known spells", list("known spell", renamable(knownSpell)), {
      help: "Those that are not prepared, and any whose components matter.",
      open: (spells) => spells?.length,
    }),
    "...": folded(
      "Domain slots, concentration and class level",
      group({
        domain_slots: number("Domain slots a level", { min: 0 }),
        concentration: number("Concentration bonus"),
        class_level: number("Level in that class", { min: 0, placeholder: "The caster level" }),
      }),
    ),
  }),
  {
    show(book) {
      const bonus = Object.keys(book.base_slots ?? {}).length > 0;
      return { ...book, name: book.name || book.id, bonus, slots: bonus ? book.base_slots : book.slots };
    },
    store: ({ bonus, slots, base_slots, ...book }) =>
      matchSpellsByName({ ...book, [bonus ? "base_slots" : "slots"]: book.slots_from ? undefined : (slots ?? {}) }),
  },
);

const checkedSpellbook = validated(spellbook, {
  ability: ({ base_slots, ability }) => base_slots && !ability && "Choose the ability that gives the bonus slots.",
});

/** @type {import("./fields.mjs").Editor} */
export const spellbooks = (stored) => {
  // A renamed book keeps its id, and with it her spending. A book added later must not get that id from its name.
  const editor = (/** @type {Spellbook | undefined} */ book) => {
    const id = book?.id ?? (stored?.length ? `book-${randomId()}` : undefined);
    return shaped(checkedSpellbook, { store: (typed) => ({ ...typed, id }) })(book);
  };
  return list("spellbook", editor)(stored);
};
