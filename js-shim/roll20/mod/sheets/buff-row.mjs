// The one buff row that Spellbridge keeps on a sheet.
/** @import { Row, SheetAccess } from "./sheet-kind" */

const BUFF_SUFFIX = " (Spellbridge)";

/** A sheet may put the name into chat, so it holds nothing that chat interprets. @param {string} status Its name. */
export const buffName = (status) => status.replace(/[^\p{L}\p{N} ]/gu, "") + BUFF_SUFFIX;

/** @param {SheetAccess<`${Row}name`>} sheet @param {string} section */
export const buffRow = (sheet, section) =>
  sheet.rows(section, "name").find((row) => sheet.text(`${row}name`).endsWith(BUFF_SUFFIX));
