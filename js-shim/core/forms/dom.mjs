/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] Functions are listeners; false and undefined are left out.
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Record<string, unknown>} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes, ...children) {
  return fill(withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, unknown>} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, (event) => value(event));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * A button that ignores further presses until its action has finished, so a double click rests or undoes once.
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @template T
 * @param {HTMLElement} element
 * @param {() => T} action
 */
export async function whileBusy(element, action) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    return await action();
  } finally {
    element.ariaBusy = null;
  }
}

let idsMade = 0;

/** An id that no other element of the page has. */
export const uniqueId = () => `spellbridge-field-${++idsMade}`;

/** @param {...Child} children */
export const hint = (...children) => h("p", { class: "hint" }, ...children);

/** @param {[string, string][]} pairs */
export const facts = (pairs) =>
  h(
    "dl",
    { class: "facts" },
    pairs.map(([label, text]) => h("div", {}, h("dt", {}, label), h("dd", {}, text))),
  );
