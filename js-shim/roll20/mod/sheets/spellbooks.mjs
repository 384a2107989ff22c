// Turns the casting classes of either Pathfinder sheet into the daemon's spellbooks.
/** @import { Spellbook } from "../../../core/protocol" */
/** @import { CastingClass, Row, SheetAccess, SheetKind, SpellRow } from "./sheet-kind" */
import { stableSpellIds } from "../../../core/spell-ids.mjs";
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

    const book = `${sheet.character} ${place}`;
    const named = rows.map((row) => ({ key: rowId(row), name: folded(row.name) }));
    const ids = stableSpellIds(named, memory().spellIds[book] ?? {});
    memory().spellIds[book] = ids;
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

/** Sheets and Roll20 disagree on the case of a row's id. @param {{row: Row}} entry */
export const rowId = ({ row }) => row.split("_")[2].toLowerCase();
