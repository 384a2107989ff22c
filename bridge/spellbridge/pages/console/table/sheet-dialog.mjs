/** @import { CasterState, Sheet } from "/js-shim/core/protocol" */
import { randomId } from "/js-shim/core/connection.mjs";
import { check, slot } from "/js-shim/core/forms/fields.mjs";
import { sheetForm } from "/js-shim/core/forms/sheet-form.mjs";
import { h, hint } from "/pages/shared/elements.mjs";
import { act } from "../parts/act.mjs";
import { requestDialog } from "../parts/request-dialog.mjs";
import { store } from "../store.mjs";

const DIALOG = { verb: "Save caster", large: true, long: true };

/**
 * Her sheet, with hit points, copies and uses either as they stand now or at their full amounts. The stored sheet has
 * neither: it holds the counts of the day on which it was saved.
 * @param {CasterState} caster
 * @param {"left" | "full"} amount
 */
function sheetWith({ sheet: stored, stock }, amount) {
  const sheet = structuredClone(stored);
  const stocks = new Map(stock.map((one) => [JSON.stringify([one.resource, ...one.path]), one]));
  const find = (/** @type {unknown[]} */ ...key) => stocks.get(JSON.stringify(key));
  const [hp, life] = [find("hp"), find("life_force")];
  if (sheet.hp != null) Object.assign(sheet, { hp: hp?.[amount], max_hp: hp?.full });
  sheet.temp_hp = (amount === "left" && find("temp_hp")?.left) || undefined;
  if (sheet.metatholm) Object.assign(sheet.metatholm, { life_force: life?.[amount], max_life_force: life?.full });
  for (const book of sheet.spellbooks ?? []) {
    if (book.counts_on_sheet === false) continue;
    // Rows for the same spell and level share one stock, and become one row.
    const rows = new Map(book.prepared?.map((row) => [find("prepared", book.id, row.id, String(row.level)), row]));
    book.prepared = [...rows].map(([copies, row]) => ({ ...row, count: copies?.[amount], per_day: copies?.full }));
  }
  for (const ability of sheet.special_abilities ?? []) {
    if (ability.left != null) ability.left = find("uses", ability.id)?.[amount];
  }
  for (const { resource, name, left } of stock) {
    if (resource === "materials" && sheet.gear?.materials) sheet.gear.materials[name] = left;
  }
  return sheet;
}

/** Her sheet as things stand, and the `seen` with which to save it. It tells the GM if it fails. @param {string} id */
export async function currentSheet(id) {
  const state = await act({ type: "state", caster: id });
  return state && { sheet: sheetWith(state.casters[0], "left"), seen: state.seq };
}

/**
 * Adds a caster.
 * @param {Partial<Sheet>} start What the form opens with.
 * @param {object} options
 * @param {string} [options.copyOf] A caster's id.
 * @param {string[]} [options.problems] What the GM has to mend in `start`.
 * @param {() => void} [options.onAccepted]
 */
export function openNewSheet(start, { copyOf, problems = [], onAccepted }) {
  const form = sheetForm(store.rules.foci)(start);
  const id = `caster-${randomId()}`;
  const request = () => ({ type: "put_caster", typed: true, caster: { ...form.read(), id }, hidden_like: copyOf });
  const body = [...problems.map((problem) => h("p", { class: "sb-warning" }, problem)), form.node];
  requestDialog({ ...DIALOG, title: "Fill in a sheet", body, request, onAccepted });
}

/** The copy is rested and unhurt, and as hidden from viewers as its original. @param {CasterState} caster */
export function openCopy(caster) {
  openNewSheet({ ...sheetWith(caster, "full"), name: `${caster.sheet.name} (copy)` }, { copyOf: caster.standing.id });
}

/** @param {string} id */
export async function openSheet(id) {
  const now = await currentSheet(id);
  if (!now) return;
  const { sheet, seen } = now;
  const form = sheetForm(store.rules.foci)(sheet);
  const overwrite = slot();
  const warning = "If this caster comes from your tabletop, edit the sheet there: it replaces this one.";
  requestDialog({
    ...DIALOG,
    title: `Edit ${sheet.name}`,
    body: [store.presence.tabletops.length > 0 && hint(warning), form.node, overwrite.node],
    // `seen` stops the form's older hit points and copies from undoing a cast that was made while it was open.
    request: () => ({
      type: "put_caster",
      typed: true,
      caster: form.read(),
      seen: overwrite.read() ? undefined : seen,
    }),
    onRefused({ code }) {
      if (code !== "stale_sheet") return;
      overwrite.set(check("Save over what happened to this caster while the form was open")());
      overwrite.node.querySelector("input")?.focus();
    },
  });
}
