// Turns the casting classes of either Pathfinder sheet into the daemon's spellbooks.
/** @import { Spellbook } from "../../../core/protocol" */
/** @import { CastingClass, SheetAccess, SheetKind, SpellRow } from "./sheet-kind" */
import { folded } from "../../pipe/names.mjs";
import { Mistake } from "../characters.mjs";
import { memory } from "../memory.mjs";

export const SPELL_LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
/** @type {Spellbook["casting"][]} */
const CASTINGS = ["prepared", "spontaneous", "hybrid"];
const ABILITIES = /** @type {const} */ (["str", "dex", "con", "int", "wis", "cha"]);

/** @param {CastingClass} castingClass */
export const slotsOf = ({ slotsAt }) =>
  SPELL_LEVELS.map((level) => [level, slotsAt(level)]).filter(([, count]) => count > 0);

/**
 * A class with no slots is left out. Neither sheet keeps both what was prepared and what is left, so the counts are
 * taken as the morning's and the daemon remembers what is used.
 * @param {SheetAccess} sheet
 * @param {SheetKind} kind
 * @returns {Spellbook[]}
 */
export function spellbooksOf(sheet, kind) {
  const classes = kind.classes(sheet).filter((each) => slotsOf(each).length);
  return classes.map((castingClass) => {
    const { place, name, casterLevel, classLevel, ability } = castingClass;
    const rows = castingClass.spells().filter((row) => row.name);
    const override = `spellbridge_casting_${place}`;
    const stated = folded(sheet.text(override)) || (/arcanist/i.test(name) ? "hybrid" : castingClass.casting(rows));
    const casting = CASTINGS.find((each) => each === stated);
    if (!casting) throw new Mistake(`The attribute ${override} should be one of ${CASTINGS.join(", ")}.`);

    const ids = lastingIds(`${sheet.character} ${place}`, rows);
    const spell = (/** @type {SpellRow} */ row) => ({ id: ids[rowId(row)], name: row.name, level: row.level });
    const prepared = casting === "spontaneous" ? [] : rows.filter((row) => row.prepared > 0);
    return {
      id: `class-${place}`,
      name: name || `Class ${place}`,
      // "Wizard (evoker) 5" is a wizard.
      class: folded(name.replace(/\(.*|\d+/g, "")) || undefined,
      caster_level: casterLevel || undefined,
      class_level: classLevel || undefined,
      ability: ABILITIES.find((each) => folded(ability).startsWith(each)),
      casting,
      prepares_cantrips: casting !== "spontaneous",
      counts_on_sheet: false,
      slots: Object.fromEntries(slotsOf(castingClass)),
      prepared: prepared.map((row) => ({ ...spell(row), count: row.prepared })),
      spells: rows.map((row) => ({ ...spell(row), repeatable: isRepeatable(row) || undefined })),
    };
  });
}

/** No field says whether a spell is used again while it runs, so any that lasts may be. @param {SpellRow} row */
const isRepeatable = ({ duration }) => !!duration && !/^(instantaneous|permanent)\W*$/i.test(duration);

/** @param {SpellRow} spell */
const rowId = ({ row }) => row.split("_")[2].toLowerCase();

/**
 * Each row keeps the spell id that it was first given, so renaming a spell does not bring its spent copies back.
 * A new row's id is its name, as in version 0.1.0, and rows of one name are one spell.
 * @param {string} book
 * @param {SpellRow[]} rows
 */
function lastingIds(book, rows) {
  const before = memory().spellIds[book] ?? {};
  // Where two rows want one id, it goes to the older, and among older rows to one that still has that name.
  const rank = (/** @type {SpellRow} */ row) =>
    before[rowId(row)] === folded(row.name) ? 0 : before[rowId(row)] ? 1 : 2;
  /** @type {Record<string, string>} */
  const ids = {};
  const [nameOf, idOf] = [new Map(), new Map()];
  for (const row of [...rows].sort((a, b) => rank(a) - rank(b))) {
    const name = folded(row.name);
    const isFree = (/** @type {string | undefined} */ id) => id && (nameOf.get(id) ?? name) === name;
    const id = [before[rowId(row)], idOf.get(name), name].find(isFree) ?? rowId(row);
    ids[rowId(row)] = id;
    nameOf.set(id, name);
    idOf.set(name, id);
  }
  memory().spellIds[book] = ids;
  return ids;
}
