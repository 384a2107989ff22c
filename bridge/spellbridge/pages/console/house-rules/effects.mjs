/** What the rules on the page would do: to each caster's pool, to the costs, and to a sample overdraw. */

/** @import { CasterPreview, Pool, Preview } from "/js-shim/core/protocol" */
import { quoteView } from "/js-shim/core/forms/quote-view.mjs";
import { h, hint, named } from "/pages/shared/elements.mjs";
import { counted } from "/pages/shared/format.mjs";
import { isSame } from "../store.mjs";

/** @param {string[]} headings @param {HTMLElement[]} rows @param {string} label */
function table(headings, rows, label) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h(
    "table",
    { class: "effects", "aria-label": label },
    h("thead", {}, h("tr", {}, cells)),
    h("tbody", {}, rows),
  );
}

/** @param {Pool[]} pools */
const poolsCell = (pools) =>
  pools.length
    ? pools.map(({ name, text }) => h("div", {}, h("b", {}, text), " ", h("small", {}, named(name))))
    : "No pool";

/** @param {CasterPreview} caster */
function casterRow({ name, before, after, fault }) {
  const words = `She cannot cast. ${fault?.replace(/`(\w+)`/g, (_, key) => key.replaceAll("_", " "))}`;
  const cells = fault
    ? [h("td", { colspan: 2 }, h("p", { class: "problem" }, words))]
    : [h("td", {}, poolsCell(before)), h("td", { class: !isSame(before, after) && "differs" }, poolsCell(after))];
  return h("tr", {}, h("th", { scope: "row" }, named(name)), cells);
}

/** One row will do, unless a formula gives some books their own costs. @param {Preview} preview */
function costsTable({ costs, casters }) {
  const books = casters.flatMap(({ name, costs }) => costs.map(([book, own]) => ({ name: `${name}, ${book}`, own })));
  const rows = books.some(({ own }) => !isSame(own, costs)) ? books : [{ name: "Cost", own: costs }];
  const lines = rows.map(({ name, own }) => {
    const cells = own.map((cost) => h("td", {}, String(cost)));
    return h("tr", {}, h("th", { scope: "row" }, named(name)), cells);
  });
  return h("div", { class: "costs" }, table(["Level", ...costs.map((_, level) => String(level))], lines, "Costs"));
}

/** @param {Preview} preview @param {number} unlisted */
export function effects(preview, unlisted) {
  const { casters, sample, overdraw } = preview;
  // The sample is only to be read, so it offers no choices.
  const odds = overdraw.table && {
    ...overdraw.table,
    rows: overdraw.table.rows.map((row) => ({ ...row, set: null, selected: false })),
  };
  return [
    h("h3", {}, "Each caster's pool"),
    casters.length
      ? table(["Caster", "Now", "With these rules"], casters.map(casterRow), "Pools")
      : hint("Once the table has spellcasters, their pools are shown here."),
    unlisted > 0 && hint(`And ${counted(unlisted, "other caster")}.`),
    casters.length > 0 && hint("What was spent today stays spent, and no earlier cast is priced again."),
    h("h3", {}, "What a spell costs"),
    costsTable(preview),
    h("h3", {}, "A sample overdraw"),
    hint(sample),
    quoteView({ ...overdraw, title: "", pools: [], warning: "", choices: [], table: odds }, () => {}),
  ];
}
