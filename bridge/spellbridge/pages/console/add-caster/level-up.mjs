/** Changes the level of a caster whose spellbook came from a class table. */

import { button } from "/pages/shared/elements.mjs";
/** @import { Sheet, Spellbook } from "/js-shim/core/protocol" */
import { act } from "../parts/act.mjs";
import { closingButton } from "../parts/dialog.mjs";
import { notify } from "../parts/notices.mjs";
import { currentSheet } from "../table/sheet-dialog.mjs";
import { classTables } from "./class-tables.mjs";

const TOP_LEVEL = 20;

/** @param {Sheet} sheet @param {Spellbook | undefined} book */
const levelOf = (sheet, book) => (sheet.fifth_edition ? sheet.level : book?.class_level) ?? undefined;

/** @param {string} caster @param {string} spellbook @param {1 | -1} by */
async function changeLevel(caster, spellbook, by) {
  const now = await currentSheet(caster);
  const answer = now && (await act({ type: "change_level", sheet: now.sheet, spellbook, by }));
  if (!answer) return;
  const [{ sheet }] = answer.drafts;
  if (!(await act({ type: "put_caster", typed: true, caster: sheet, seen: now.seen }))) return;
  const book = sheet.spellbooks?.find(({ id }) => id === spellbook);
  notify(`${sheet.name} is now at level ${levelOf(sheet, book)}.`);
}

/** Her spellbook that came from a class table, and her level in it. @param {Sheet} sheet */
async function classBook(sheet) {
  const answer = await classTables();
  const ids = answer.type === "error" ? [] : answer.classes.map(({ id }) => id);
  const book = sheet.spellbooks?.find(({ id = "" }) => ids.includes(id));
  return book && { caster: sheet.id ?? "", id: book.id ?? "", level: levelOf(sheet, book) };
}

/** The button on her card. It stays hidden if she has no class table. */
export function levelUpButton() {
  /** @type {Awaited<ReturnType<typeof classBook>>} */
  let book;
  const raise = () => book && changeLevel(book.caster, book.id, 1);
  const node = button("Level up", raise, { class: "level-up small", hidden: true });

  /** @param {Sheet} sheet */
  async function update(sheet) {
    book = await classBook(sheet);
    node.hidden = !book || book.level === TOP_LEVEL;
  }

  return { node, update };
}

/** The button for a dialog. It stays hidden if she has no level to lose. @param {Sheet} sheet */
export function levelDownButton(sheet) {
  const found = classBook(sheet);
  const lower = () => found.then((book) => book && changeLevel(book.caster, book.id, -1));
  const node = closingButton("Level down", lower, { hidden: true });
  found.then((book) => node.toggleAttribute("hidden", !book || book.level === 1));
  return node;
}
