/** Changes the level of a caster whose spellbook came from a class table. */

/** @import { Sheet, Spellbook } from "/js-shim/core/protocol" */
import { act } from "../parts/act.mjs";
import { h, whileBusy } from "../parts/elements.mjs";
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

/** The change is often over before the second click of a double click. @param {string} label @param {() => unknown} run */
function levelButton(label, run) {
  const click = (/** @type {MouseEvent} */ event) => event.detail < 2 && whileBusy(element, run);
  /** @type {HTMLButtonElement} */
  const element = h("button", { type: "button", class: "small quiet", click }, label);
  return element;
}

/** Her class and level, with the buttons that change it. It stays hidden if she has no class table. */
export function levelLine() {
  let [caster, spellbook] = ["", ""];
  const label = h("span");
  const down = levelButton("Level down", () => changeLevel(caster, spellbook, -1));
  const up = levelButton("Level up", () => changeLevel(caster, spellbook, 1));
  const node = h("div", { class: "level-line", hidden: true }, label, down, up);

  /** @param {Sheet} sheet */
  async function update(sheet) {
    const answer = await classTables();
    if (answer.type === "error") return;
    const table = answer.classes.find(({ id }) => sheet.spellbooks?.some((book) => book.id === id));
    node.hidden = !table;
    if (!table) return;
    [caster, spellbook] = [sheet.id ?? "", table.id];
    const book = sheet.spellbooks?.find(({ id }) => id === spellbook);
    const level = levelOf(sheet, book);
    label.textContent = `${table.name} ${level ?? ""}`;
    down.disabled = level === 1;
    up.disabled = level === TOP_LEVEL;
  }

  return { node, update };
}
