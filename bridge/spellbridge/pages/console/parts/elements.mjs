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

/** Saves a file without a link on the page, whose address a browser would show. @param {string} href @param {string} name */
export function download(href, name) {
  h("a", { href, download: name }).click();
}

/** Words with a dot that is filled while something is connected. @param {string} text @param {unknown} lit */
export const indicator = (text, lit) => h("span", { class: lit ? "indicator lit" : "indicator" }, text);
