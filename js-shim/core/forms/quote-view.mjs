/** Draws a quote as the daemon describes it. Nothing here knows a rule system. */

/** @import { ViewChoice, ViewTable, QuoteView } from "../protocol" */
import { facts, h, uniqueId } from "./dom.mjs";
import { poolBar } from "./pool-bar.mjs";
import { loadStylesheet } from "./stylesheet.mjs";

/** @typedef {(set: Record<string, unknown>) => void} OnSet */

/** @param {string} name @param {{set: Record<string, unknown>, selected?: boolean}} option @param {OnSet} onSet */
const radio = (name, { set, selected }, onSet) =>
  h("input", { type: "radio", name, value: JSON.stringify(set), checked: selected, change: () => onSet(set) });

/** One question and its answers, such as which spell to discard. @param {ViewChoice} choice @param {OnSet} onSet */
export function choiceGroup({ label, options }, onSet) {
  const name = uniqueId();
  const answers = options.map((option) => h("label", {}, radio(name, option, onSet), h("bdi", {}, option.label)));
  const reminder = !options.some(({ selected }) => selected) && h("span", { class: "sb-warning" }, " (choose one)");
  return h("fieldset", { class: "sb-choice" }, h("legend", {}, label, reminder), answers);
}

/** @param {ViewTable} table @param {OnSet} onSet */
function oddsTable({ columns, rows }, onSet) {
  const name = uniqueId();
  const lines = rows.map(({ cells, set, selected }) => {
    const input = set && radio(name, { set, selected }, onSet);
    input?.setAttribute("aria-label", cells.map((cell, at) => `${columns[at]} ${cell}`).join(", "));
    const choose = (/** @type {Event} */ { target }) => target !== input && input?.click();
    const data = cells.map((cell, at) => h("td", {}, at === 0 && input, cell));
    return h("tr", { class: selected && "sb-selected", click: choose }, data);
  });
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  const table = h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines));
  return h("div", { class: "sb-odds" }, table);
}

/**
 * @param {QuoteView} view
 * @param {OnSet} onSet Called with the request fields of the option or row that was chosen.
 * @returns {HTMLElement}
 */
export function quoteView({ title, lines = [], pools = [], warning, choices = [], table }, onSet) {
  loadStylesheet();
  return h(
    "div",
    { class: "sb-form sb-quote" },
    title && h("p", { class: "sb-quote-title", dir: "auto" }, title),
    lines.length > 0 && facts(lines),
    pools.map(poolBar),
    warning && h("p", { class: "sb-warning" }, warning),
    choices.map((choice) => choiceGroup(choice, onSet)),
    table && oddsTable(table, onSet),
  );
}
