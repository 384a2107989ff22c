/** A caster's sheet as a form, for the console and for game systems that have no sheet for it. */

import {
  check,
  folded,
  group,
  headed,
  list,
  names,
  number,
  numbers,
  optional,
  select,
  shaped,
  tally,
  text,
  ticks,
  unlessBlank,
  validated,
} from "./fields.mjs";
import { focusName, focusSpell, NONE, renamable } from "./spell-parts.mjs";
import { SCORES, spellbooks } from "./spellbook-form.mjs";

/** @import { Sheet } from "../protocol" */
/** @import { Editor } from "./fields.mjs" */

const HIT_DICE = [4, 6, 8, 10, 12].map((sides) => ({ id: `${sides}`, name: `d${sides}` }));
const GIFTS = [
  { id: "", name: "Nothing" },
  { id: "recall", name: "A cast spell back, as a pearl of power does" },
  { id: "free_cast", name: "A free cast, as a bonded item does" },
  { id: "slots", name: "The price of some slots, as Arcane Recovery does" },
  { id: "points", name: "A number of points" },
];
const USUAL = { id: "", name: "As usual" };

/** @param {string} label @param {string} [blank] What no answer means. */
const yesOrNo = (label, blank = USUAL.name) =>
  shaped(select(label, [{ id: "", name: blank }, "yes", "no"]), {
    show: (stored) => (stored ? "yes" : "no"),
    store: (answer) => answer && answer === "yes",
  });

const characterClass = group({
  name: text("Class", { required: true }),
  level: number("Class level", { required: true, min: 1, max: 20 }),
  hit_die: shaped(select("Hit die", HIT_DICE), { show: String, store: Number }),
  attack: select("Base attack", ["half", "medium", "full"]),
  good_saves: ticks("Good saves", ["fortitude", "reflex", "will"]),
  skill_points: number("Skill points a level", { min: 0 }),
  hit_rolls: shaped(names("Hit dice rolled", { pattern: "[0-9 ,]*", placeholder: "4, 2, 6" }), {
    store: (/** @type {string[] | undefined} */ rolls) => rolls?.join().match(/\d+/g)?.map(Number),
  }),
});

const specialAbility = group({
  name: text("Ability", { required: true }),
  category: select("Category", ["extraordinary", "supernatural", { id: "spell_like", name: "Spell-like" }]),
  per_day: number("Uses a day", { min: 0, placeholder: "At will" }),
  "...gives": folded(
    "It gives spells or points back",
    group({
      gives: select("Each use gives", GIFTS, { wide: true }),
      amount: number("How much", { min: 0, help: "Points, or levels of slots in all." }),
    }),
    {
      help: "Its spell level, under “Its own rules”, is the highest that it reaches.",
      open: (ability) => ability?.gives,
    },
  ),
  "...": folded(
    "Its own rules",
    group({
      spell_level: number("Spell level", { min: 0, max: 9 }),
      action: select("Action", [USUAL, "standard", "move", "swift", "immediate", "free", "full_round"]),
      ability: select("Key ability", [USUAL, ...SCORES]),
      save_dc: number("Save DC"),
      attack: select("Attack", [NONE, "melee", "ranged"]),
      provokes: yesOrNo("Provokes"),
      concentration: yesOrNo("Needs concentration"),
      resistible: yesOrNo("Can be resisted"),
      works_in_antimagic: yesOrNo("Works in anti-magic"),
      passive: check("Passive"),
    }),
  ),
});

/** Gear that is left blank is taken as present, while an empty list means that the caster has none. */
const gear = group({
  pouch: yesOrNo("Component pouch", "Not tracked"),
  religion: text("Religion"),
  holy_symbol: shaped(text("Holy symbol of", { placeholder: "Not tracked", help: "A religion, or “none”." }), {
    show: (stored) => stored || "none",
    store: (answer) => (answer?.toLowerCase() === "none" ? "" : answer),
  }),
  foci: optional("Track spell foci", shaped(names("Foci carried", { wide: true }), { store: (foci) => foci ?? [] })),
  materials: optional(
    "Track priced materials",
    tally("material", text("Material", { required: true }), number("Count", { required: true, min: 0 })),
  ),
});

export const hitPoints = { hp: number("Hit points"), max_hp: number("Maximum hit points", { min: 1 }) };

export const lifeForce = {
  life_force: number("Life Force", { required: true, min: 0 }),
  max_life_force: number("Full Life Force", { min: 0 }),
};

const whoItIs = {
  name: text("Name", { required: true, wide: true }),
  ...hitPoints,
  temp_hp: number("Temporary hit points", { min: 0 }),
  hidden: check("NPC: hidden from viewers", { wide: true }),
};

/** @param {string[] | undefined} foci @param {Record<string, Editor>} life */
const metatholm = (foci, life) =>
  group({
    magic_force: number("Magic Force", { required: true, min: 0 }),
    ...life,
    foci: headed("Foci", tally("focus", focusName(foci), number("Rank", { required: true, min: 0 }))),
    spells: headed("Spells", list("focus spell", renamable(focusSpell(foci)))),
  });

/** @param {string} score @returns {(sheet: Sheet) => string | false} */
const scoreForBonusSlots =
  (score) =>
  ({ spellbooks = [], abilities }) =>
    abilities?.[score] == null &&
    spellbooks.some(({ base_slots, ability }) => base_slots && ability === score) &&
    "Give this score, from which the bonus slots are worked out.";

/** Answers that cannot both be meant, by the key of the field that is then questioned. */
const DOUBTS = {
  hp: (/** @type {Sheet} */ { hp, max_hp }) =>
    Number(hp) > Number(max_hp ?? Infinity) &&
    `That is above the maximum of ${max_hp}. Raise the maximum, or give the rest as temporary hit points.`,
  life_force: (/** @type {Sheet} */ { metatholm }) =>
    Number(metatholm?.life_force) > Number(metatholm?.max_life_force ?? Infinity) &&
    "That is above her full Life Force.",
  ...Object.fromEntries(SCORES.map((score) => [score, scoreForBonusSlots(score)])),
};

/**
 * @param {string[] | undefined} foci The table's.
 * @param {Record<string, Editor>} head The first fields, and `life` those for Life Force: a tabletop knows some already.
 * @param {Record<string, Editor>} life
 */
export const sheetForm = (foci, head = whoItIs, life = lifeForce) =>
  validated(
    group({
      ...head,
      saves: numbers("Save bonuses", ["fortitude", "reflex", "will"]),
      spellbooks: folded("Spellbooks", spellbooks, {
        help: "A caster with a spellbook needs hit points and saves, or classes from which to work them out.",
        open: (books) => !books || books.length,
      }),
      metatholm: folded("Metatholm", optional("Casts with Magic Power", metatholm(foci, life)), { open: Boolean }),
      "...classes": folded(
        "Classes and ability scores",
        group({
          abilities: numbers("Ability scores", SCORES, 0),
          classes: list("class", characterClass),
          level: number("Level, if no classes", { min: 1 }),
        }),
        { help: "Classes give the hit points and any save left blank above.", open: (s) => s?.classes?.length },
      ),
      special_abilities: folded("Special abilities and items", list("ability", renamable(specialAbility)), {
        open: (abilities) => abilities?.length,
      }),
      "...gear": folded(
        "Armour and components",
        group({ armor_check_penalty: number("Armour check penalty"), gear: unlessBlank(gear) }),
      ),
    }),
    DOUBTS,
  );
