import { button, h } from "./elements.mjs";
import { notify } from "./notices.mjs";

const MASK = "•".repeat(24);
const REVEALED_MS = 20_000;

/** @param {string} text @param {string} label */
export async function copy(text, label) {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${label} copied.`);
  } catch {
    notify("This browser does not allow copying here. Show the text, select it and copy it by hand.", "bad");
  }
}

/**
 * Text that holds a token. This window may be on stream, so the page has it only for a moment, on request.
 * @param {string} label
 * @param {() => string} read
 * @param {...HTMLElement} more Further buttons.
 */
export function secretField(label, read, ...more) {
  const field = h("input", { type: "text", readonly: true, value: MASK, "aria-label": label });
  let timer = 0;
  /** @param {boolean} shown */
  const reveal = (shown) => {
    clearTimeout(timer);
    field.value = shown ? read() : MASK;
    toggle.textContent = shown ? "Hide" : "Show";
    if (!shown) return;
    field.select();
    timer = setTimeout(() => reveal(false), REVEALED_MS);
  };
  const toggle = button("Show", () => reveal(field.value === MASK));
  const copier = button("Copy", () => copy(read(), label));
  return h(
    "div",
    { class: "secret", role: "group", "aria-label": label },
    h("span", {}, label),
    h("div", { class: "row" }, field, copier, toggle, more),
  );
}
