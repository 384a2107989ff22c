/** @import { Child } from "/pages/shared/elements.mjs" */
import { button, h, row } from "/pages/shared/elements.mjs";

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {Child[]} parts.body
 * @param {Child[]} parts.footer Always in view, however long the body is.
 * @param {boolean} [parts.large]
 */
export function openDialog({ title, body, footer, large }) {
  const form = h(
    "form",
    { class: "sb-form", submit: (/** @type {Event} */ event) => event.preventDefault() },
    h("div", { class: "dialog-body" }, body),
    h("footer", {}, footer),
  );
  const dialog = h("dialog", { class: large && "large", "aria-label": title }, h("h2", {}, title), form);
  const closed = new AbortController();
  dialog.addEventListener("close", () => {
    closed.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, form, closed: closed.signal };
}

/** A button that closes its dialog before it acts. @param {string} label @param {() => unknown} [action] */
export function closingButton(label, action, attributes = {}) {
  function press() {
    element.closest("dialog")?.close();
    action?.();
  }
  const element = button(label, press, attributes);
  return element;
}

/** @param {string} title @param {string} warning @param {string} verb @param {() => unknown} action */
export function confirmDialog(title, warning, verb, action) {
  const buttons = row(closingButton("Cancel"), closingButton(verb, action, { class: "primary" }));
  openDialog({ title, body: [h("p", {}, warning)], footer: [buttons] });
}
