/** Resting, and preparing the day's spells. */

/** @import { Preparing } from "/js-shim/core/protocol" */
/** @import { Game, OwnCaster } from "./game.mjs" */
import { button, facts, h, hint } from "/js-shim/core/forms/dom.mjs";
import { prepareForm } from "/js-shim/core/forms/prepare-form.mjs";
import { openPanel } from "./panel.mjs";
import { section } from "./spells.mjs";

const TOO_LATE = "You have cast a spell today. You can prepare again after a long rest.";

/** @param {Game} game @param {OwnCaster} caster */
export function restView(game, { standing, castable, figures }) {
  /** @param {string} title @param {() => object} fields @param {HTMLInputElement} [input] */
  function confirmRest(title, fields, input) {
    const panel = openPanel(game, {
      title,
      content: [
        h("p", {}, `Rest ${standing.name} when the GM says that the party rests. Only the GM can undo it.`),
        input && h("div", { class: "sb-form", input: () => panel.update() }, h("label", {}, "Hours", input)),
      ],
      action: {
        label: "Rest",
        request: () => ({ type: "rest", caster: standing.id, ...fields() }),
        isReady: () => input?.validity.valid ?? true,
      },
    });
  }
  function restHours() {
    const hours = h("input", { type: "number", inputmode: "numeric", min: 1, value: 1, required: true });
    confirmRest("Rest for some hours", () => ({ hours: hours.valueAsNumber }), hours);
  }
  /** @param {Preparing} book */
  function prepare(book) {
    const form = prepareForm({ caster: standing.id, book, onChange: () => panel.update() });
    const onRefused = (/** @type {any} */ error) => form.show(error);
    const action = { label: "Prepare", request: form.request, isReady: form.isReady, onRefused };
    const panel = openPanel(game, {
      title: `Prepare: ${book.name}`,
      content: [form.element],
      action,
      holdsInput: true,
    });
  }

  const row = { class: "row" };
  const rests = [
    button("Long rest", () => confirmRest("Long rest", () => ({})), row),
    castable.rests.includes("short") &&
      button("Short rest", () => confirmRest("Short rest", () => ({ length: "short" })), row),
    castable.rests.includes("hours") && button("Rest for some hours", restHours, row),
  ];
  const books = castable.preparing.map((book) =>
    button(`Prepare: ${book.name}`, () => prepare(book), { ...row, disabled: !castable.may_prepare }),
  );
  return [
    section("Rest", rests),
    books.length > 0 && section("The day's spells", books, !castable.may_prepare && hint(TOO_LATE)),
    figures.length > 0 && h("section", { class: "sb-form" }, h("h3", {}, "Your figures"), facts(figures)),
  ];
}
