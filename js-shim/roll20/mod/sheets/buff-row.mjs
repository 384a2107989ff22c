// The one buff row that Spellbridge keeps on a sheet.
/** @import { Row, SheetAccess } from "./sheet-kind" */

export const BUFF_NAME = "Mana deficit (Spellbridge)";

/** @param {SheetAccess<`${Row}name`>} sheet @param {string} section */
export const buffRow = (sheet, section) =>
  sheet.rows(section, "name").find((row) => sheet.text(`${row}name`) === BUFF_NAME);
