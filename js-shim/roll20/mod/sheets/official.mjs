// The sheet "Pathfinder by Roll20".
/** @import { Row, SheetAccess, SheetKind } from "./sheet-kind" */
import { folded } from "../../pipe/names.mjs";
import { buffName, buffRow } from "./buff-row.mjs";
import { SPELL_LEVELS } from "./spellbooks.mjs";

/**
 * Every attribute that is read or written.
 * @typedef {"npc" | "hp" | `hp_${"temp" | "base" | "condition" | "bonus"}` | "fortitude" | "will" | "saves_condition"
 *   | "strength" | "dexterity" | "constitution" | "intelligence" | "wisdom" | "charisma"
 *   | `condition_${"fatigued" | "exhausted" | "sickened"}` | `class${number}_${"name" | "level"}`
 *   | `caster${number}_${"flag" | "class" | "level" | "ability" | `spells_${"total" | "perday" | "bonus"}_level_${number}`}`
 *   | `${Row}${"spellname" | "spellcaster" | "spellprepared" | "spellduration" | "name" | "mods" | "toggle"}`} OfficialName
 */

// Adding melee, ranged and cmb would count twice on a weapon.
const OFFICIAL_TARGETS = ["attack", "saves", "skills", "initiative", "concentration"];
// The sheet does not say how a class casts.
const SPONTANEOUS =
  /sorcerer|oracle|bard|skald|inquisitor|summoner|bloodrager|hunter|psychic|mesmerist|occultist|spiritualist|medium/i;
const PREPARED = /wizard|cleric|druid|witch|magus|paladin|ranger|alchemist|investigator|shaman|warpriest|adept/i;

/** @type {Record<string, [OfficialName, string]>} */
const OFFICIAL_CONDITIONS = {
  fatigued: ["condition_fatigued", "1"],
  exhausted: ["condition_exhausted", "1"],
  sickened: ["condition_sickened", "1"],
};

const isNpc = (/** @type {SheetAccess<OfficialName>} */ sheet) => sheet.text("npc") === "1";

/** @param {SheetAccess<OfficialName>} sheet @param {number | string} level @param {string} spell */
const hasSpell = (sheet, level, spell) =>
  sheet.rows(`spell-${level}`, "spellname").some((row) => folded(sheet.text(`${row}spellname`)) === folded(spell));

/** @type {SheetKind<OfficialName>} */
export const official = {
  hp: "hp",
  tempHp: "hp_temp",
  abilities: {
    str: "strength",
    dex: "dexterity",
    con: "constitution",
    int: "intelligence",
    wis: "wisdom",
    cha: "charisma",
  },
  gear: { section: "gear", quantity: "quantity" },
  recognises: (sheet) => sheet.has(/^caster[12]_/),

  spellCard(template, fields) {
    if (!["pc", "npc"].includes(template) || fields.get("type") !== "spell") return undefined;
    const level = /^\d$/.test(fields.get("level") ?? "") ? Number(fields.get("level")) : undefined;
    return {
      name: fields.get("charname") ?? "",
      spell: fields.get("name") ?? "",
      level,
      book: fields.get("casterclass"),
    };
  },

  // A spell-like ability's card has no level on a PC, and the caster level on an NPC.
  isSpellLike: (sheet, { spell, level }) =>
    hasSpell(sheet, "like", spell) && (level === undefined || !hasSpell(sheet, level, spell)),

  classes: (sheet) =>
    [1, 2].flatMap((place) => {
      // A casting class that is switched off keeps its figures, and the first to cast need not be the first class.
      if (!isNpc(sheet) && sheet.text(`caster${place}_flag`) === "0") return [];
      const name = sheet.text(`caster${place}_class`) || sheet.text(`class${place}_name`);
      const slots = (/** @type {"total" | "perday" | "bonus"} */ part, /** @type {number} */ level) =>
        sheet.number(`caster${place}_spells_${part}_level_${level}`);
      const taken = [1, 2, 3].find((each) => name && folded(sheet.text(`class${each}_name`)) === folded(name));
      return {
        place,
        name,
        casterLevel: sheet.optional(`caster${place}_level`),
        classLevel: taken && sheet.optional(`class${taken}_level`),
        ability: sheet.text(`caster${place}_ability`),
        slotsAt: (level) => slots("total", level) || slots("perday", level) + slots("bonus", level),
        spells: () =>
          SPELL_LEVELS.flatMap((level) =>
            sheet
              .rows(`spell-${level}`, "spellname")
              .filter((row) => (sheet.text(`${row}spellcaster`) === "2") === (place === 2))
              .map((row) => ({
                row,
                name: sheet.text(`${row}spellname`),
                duration: sheet.text(`${row}spellduration`),
                level,
                prepared: sheet.number(`${row}spellprepared`),
              })),
          ),
        casting(spells) {
          const prepares = PREPARED.test(name) || spells.some((spell) => spell.prepared > 0);
          return prepares && !SPONTANEOUS.test(name) ? "prepared" : "spontaneous";
        },
      };
    }),

  saves(sheet) {
    const conditions = sheet.number("saves_condition");
    return { fortitude: sheet.required("fortitude") + conditions, will: sheet.required("will") + conditions };
  },

  // Each change of a buff rebuilds hp from hp_base, which follows only a player's own edits.
  setHp(sheet, hp) {
    if (!isNpc(sheet)) sheet.write("hp_base", hp - sheet.number("hp_condition") - sheet.number("hp_bonus"));
    sheet.write("hp", hp);
  },

  beforeRecalculating: (sheet) => official.setHp(sheet, sheet.required("hp")),

  penalty(sheet) {
    const row = !isNpc(sheet) && buffRow(sheet, "buff");
    if (!row || sheet.text(`${row}toggle`) !== "1") return 0;
    return Number(/(-\d+) to saves/.exec(sheet.text(`${row}mods`))?.[1] ?? 0);
  },

  // The row stays, switched off: the sheet clears a bonus only while some row names it.
  setPenalty(sheet, penalty, name) {
    if (isNpc(sheet)) return;
    const row = buffRow(sheet, "buff") ?? sheet.newRow("buff");
    official.beforeRecalculating(sheet);
    if (penalty) sheet.write(`${row}name`, buffName(name));
    if (penalty) sheet.write(`${row}mods`, OFFICIAL_TARGETS.map((target) => `${penalty} to ${target}`).join(";"));
    sheet.write(`${row}toggle`, penalty ? "1" : "0");
  },

  // As with buffs, the sheet recalculates nothing for an NPC.
  conditions: (sheet) => (isNpc(sheet) ? {} : OFFICIAL_CONDITIONS),

  unreached: (sheet) =>
    isNpc(sheet)
      ? "any roll of an NPC"
      : "ability checks, caster level checks or the plain Melee, Ranged and CMB buttons",
};
