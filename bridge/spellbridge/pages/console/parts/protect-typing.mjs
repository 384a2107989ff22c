import { button, h, row } from "/pages/shared/elements.mjs";
import { isSame } from "../store.mjs";

/**
 * Keeps a long form from being lost or half saved by one key. Enter moves to the next field, Ctrl+Enter sends the
 * form, and leaving it after a change asks first. Returns the function that leaves it.
 * @param {object} parts
 * @param {HTMLDialogElement} parts.dialog
 * @param {HTMLFormElement} parts.form
 * @param {HTMLElement} parts.buttons The dialog's own buttons, which make way for the question.
 * @param {AbortSignal} parts.closed
 * @param {() => unknown} parts.read What the form holds.
 */
export function protectTyping({ dialog, form, buttons, closed, read }) {
  const opening = read();
  const isChanged = () => !isSame(read(), opening);
  const keep = button("Keep editing", () => setAsking(false), { class: "primary" });
  const discard = button("Discard", () => dialog.close(), { class: "danger" });
  const question = row(h("span", { class: "aside" }, "Discard what you have entered?"), discard, keep);
  /** @type {Element | null} */
  let lastField = null;

  /** @param {boolean} asking */
  function setAsking(asking) {
    if (asking) lastField = document.activeElement;
    (asking ? buttons : question).replaceWith(asking ? question : buttons);
    const next = asking ? keep : lastField;
    if (next instanceof HTMLElement) next.focus();
  }

  function leave() {
    if (isChanged()) setAsking(!question.isConnected);
    else dialog.close();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isOnTop = [...document.querySelectorAll("dialog[open]")].at(-1) === dialog;
    if (event.defaultPrevented || event.isComposing || !isOnTop) return;
    const fields = [...form.querySelectorAll("input, select, textarea")].filter((field) => field.checkVisibility());
    // In a text of several lines, Enter begins a new line.
    const at = event.target instanceof HTMLTextAreaElement ? -1 : fields.indexOf(/** @type {Element} */ (event.target));
    // Esc is caught as a key, because a browser lets a page refuse only the first of two `cancel` events.
    if (event.key === "Escape") leave();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    else if (event.key === "Enter" && at >= 0) /** @type {HTMLElement | undefined} */ (fields[at + 1])?.focus();
    else return;
    event.preventDefault();
  }

  addEventListener("keydown", onKey, { signal: closed });
  addEventListener("beforeunload", (event) => isChanged() && event.preventDefault(), { signal: closed });
  return leave;
}
