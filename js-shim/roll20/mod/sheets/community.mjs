// The sheet "Pathfinder Community".
/** @import { Row, SheetKind } from "./sheet-kind" */
import { buffName, buffRow } from "./buff-row.mjs";

/**
 * Every attribute that is read or written.
 * @typedef {"HP" | "HP-temp" | "Fort" | "Will" | "STR" | "DEX" | "CON" | "INT" | "WIS" | "CHA"
 *   | `condition-${"Fatigued" | "Exhausted" | "Sickened"}` | `Concentration-${number}-ability`
 *   | `spellclass-${number}-${"name" | "casting_type" | "level" | "level-total" | `level-${number}-spells-per-day`}`
 *   | `${Row}${"name" | "spellclass_number" | "metamagic" | "slot" | "spell_level" | "used" | "duration" | "enable_toggle"}`
 *   | `${Row}b${number}${"-show" | "_bonus" | "_bonustype" | "_macro-text" | "_val"}`} CommunityName
 */

// `check` covers skills, ability checks and initiative. The target for all saves does not stack as it should.
const COMMUNITY_TARGETS = ["will", "fort", "ref", "attack", "check"];

/** @type {SheetKind<CommunityName>} */
export const community = {
  hp: "HP",
  tempHp: "HP-temp",
  abilities: { str: "STR", dex: "DEX", con: "CON", int: "INT", wis: "WIS", cha: "CHA" },
  gear: { section: "item", quantity: "qty" },
  recognises: (sheet) => sheet.has(/^(pfsheet_version$|spellclass-\d-)/),

  // The card's level leaves out metamagic, so the row's is used.
  spellCard(template, fields) {
    if (template !== "pf_spell") return undefined;
    const [character, book] = [fields.get("character_id"), fields.get("spellclass")];
    return { character, book, name: fields.get("character_name") ?? "", spell: fields.get("name") ?? "" };
  },

  // They have a template of their own.
  isSpellLike: () => false,

  classes: (sheet) =>
    [0, 1, 2].map((index) => ({
      place: index + 1,
      name: sheet.text(`spellclass-${index}-name`),
      casterLevel: sheet.optional(`spellclass-${index}-level-total`),
      classLevel: sheet.optional(`spellclass-${index}-level`),
      ability: sheet.text(`Concentration-${index}-ability`),
      slotsAt: (level) => sheet.number(`spellclass-${index}-level-${level}-spells-per-day`, "max"),
      spells: () =>
        sheet
          .rows("spells", "name")
          .filter((row) => sheet.number(`${row}spellclass_number`) === index)
          .map((row) => {
            const isRaised = sheet.number(`${row}metamagic`) && sheet.text(`${row}slot`);
            const level = sheet.number(`${row}${isRaised ? "slot" : "spell_level"}`);
            return {
              row,
              name: sheet.text(`${row}name`),
              level,
              duration: sheet.text(`${row}duration`),
              prepared: sheet.number(`${row}used`),
            };
          }),
      casting: () => (sheet.required(`spellclass-${index}-casting_type`) === 2 ? "prepared" : "spontaneous"),
    })),

  saves: (sheet) => ({ fortitude: sheet.required("Fort"), will: sheet.required("Will") }),
  setHp: (sheet, hp) => sheet.write("HP", hp),
  beforeRecalculating() {},

  penalty(sheet) {
    const row = buffRow(sheet, "buff2");
    return row && sheet.text(`${row}enable_toggle`) === "1" ? sheet.number(`${row}b1_val`) : 0;
  },

  setPenalty(sheet, penalty, name) {
    const row = buffRow(sheet, "buff2") ?? sheet.newRow("buff2");
    if (penalty) sheet.write(`${row}name`, buffName(name));
    for (const [index, target] of penalty ? COMMUNITY_TARGETS.entries() : []) {
      const bonus = /** @type {const} */ (`${row}b${index + 1}`);
      sheet.write(`${bonus}-show`, "1");
      sheet.write(`${bonus}_bonus`, target);
      sheet.write(`${bonus}_bonustype`, "untyped");
      sheet.write(`${bonus}_macro-text`, `${penalty}`);
      sheet.write(`${bonus}_val`, penalty);
    }
    sheet.write(`${row}enable_toggle`, penalty ? "1" : "0");
  },

  // The sheet takes each box's value as the size of its penalty.
  conditions: () => ({
    fatigued: ["condition-Fatigued", "1"],
    exhausted: ["condition-Exhausted", "3"],
    sickened: ["condition-Sickened", "2"],
  }),

  unreached: () => "concentration or caster level checks",
};
