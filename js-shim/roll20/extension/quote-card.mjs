// Draws any rule system's quote as a card. Chat is too narrow for a table, so each row becomes a line.
/** @import { AnyQuote, Field, ViewTable } from "../../core/protocol" */
/** @import { Button, Intent, Reply } from "../types" */
import { folded } from "../pipe/names.mjs";
import { CALL_OFF, headed, waitingCard, withFields, withOption } from "./replies.mjs";
import { optionFor } from "./typed-cast.mjs";

/** @param {Button} button @param {boolean} selected @returns {Button} */
const alternative = (button, selected) => ({
  ...button,
  label: (selected ? "✓ " : "") + button.label,
  secondary: true,
});

/** A row is named by its first cell, with the column's name where that is only a number. @param {ViewTable} table @param {string[]} cells */
const rowName = ({ columns }, [first]) => (/^\d+$/.test(first) ? `${columns[0]} ${first}` : first);

/** @param {ViewTable} table @returns {[string, string][]} */
const tableLines = (table) =>
  table.rows.map(({ cells }) => [
    rowName(table, cells),
    cells.flatMap((cell, column) => (column && cell ? `${table.columns[column]} ${cell}` : [])).join(", "),
  ]);

/** The form's everyday choices and numbers, and its flags for the GM. @param {Intent} intent @param {Field} field @returns {Button[]} */
function fieldButtons(intent, field) {
  const { label, kind, options = [], advanced, required, gm_only } = field;
  if (gm_only && kind === "flag") return [{ ...withOption(label, field, ""), gm: true }];
  if (advanced || gm_only) return [];
  if (kind === "number" && !required)
    return headed("", [{ label, asks: optionFor(field), changes: {}, secondary: true }]);
  const current = folded(intent.options?.[optionFor(field)] ?? field.default);
  return headed(
    label,
    options.map((each) => alternative(withOption(each.label, field, each.value), folded(each.value) === current)),
  );
}

/**
 * The table sees it, since the spell's own card may be there already.
 * @param {Intent} intent
 * @param {AnyQuote} quote
 * @param {Field[]} form
 * @returns {Reply}
 */
export function quoteReply(intent, { view, terms }, form) {
  const { title, lines, pools, table, choices, warning, ready } = view;
  /** @type {(label: string, pick: {set: object | null, selected: boolean}) => Button[]} */
  const pick = (label, { set, selected }) => (set ? [alternative(withFields(intent, label, set), selected)] : []);
  const buttons = [
    ...choices.flatMap(({ label, options }) =>
      headed(
        label,
        options.flatMap((option) => pick(option.label, option)),
      ),
    ),
    ...form.flatMap((field) => fieldButtons(intent, field)),
    ...(table
      ? headed(
          table.columns[0],
          table.rows.flatMap((row) => pick(rowName(table, row.cells), row)),
        )
      : []),
    ...headed("", [...(ready ? [{ label: "Cast", changes: { terms } }] : []), CALL_OFF]),
  ];
  /** @type {[string, string][]} */
  const warnings = warning ? [["Warning", warning]] : [];
  return {
    ...waitingCard(intent, "Not cast until you choose"),
    // Odds that bind her to nothing are of no interest to the others.
    to: terms || intent.posted || intent.late ? "table" : "asker",
    title,
    lines: [...lines, ...(table ? tableLines(table) : []), ...warnings],
    pools,
    buttons: buttons.map((button) =>
      button.changes ? { ...button, changes: { ...button.changes, isChoosing: !button.gm } } : button,
    ),
  };
}
