/** Small parts of any page. */

import { h } from "/js-shim/core/forms/dom.mjs";

export * from "/js-shim/core/forms/dom.mjs";

/** @typedef {import("/js-shim/core/forms/dom.mjs").Child} Child */

/** @param {string} title @param {...(Child | Child[])} children */
export const panel = (title, ...children) =>
  h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);

/** @param {...(Child | Child[])} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

/** A name, isolated so that a right-to-left one cannot reorder the words around it. @param {string} name */
export const named = (name) => h("bdi", {}, name);

/** Words with a dot that is filled while something is connected. @param {string} text @param {unknown} lit */
export const indicator = (text, lit) => h("span", { class: lit ? "indicator lit" : "indicator" }, text);

/**
 * Wraps `draw` so that it does nothing while its arguments stay the same. Drawing again would take the focus, or a
 * button from under the pointer.
 * @template {unknown[]} Arguments
 * @param {(...wanted: Arguments) => unknown} draw
 * @returns {(...wanted: Arguments) => void}
 */
export function whenChanged(draw) {
  let drawn = "";
  return (...wanted) => {
    if (JSON.stringify(wanted) === drawn) return;
    drawn = JSON.stringify(wanted);
    draw(...wanted);
  };
}

/**
 * The daemon answers between the two halves of a double click, so the second would undo Blank, skip a round, or
 * press whatever has moved under the pointer. A form's own buttons only add and remove rows or copies.
 * @param {MouseEvent} event
 */
export function ignoreSecondClick(event) {
  const pressed =
    event.target instanceof Element && event.target.closest("button:not(.dialog-body .fields *, .sb-prepare *)");
  if (!pressed || event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}
