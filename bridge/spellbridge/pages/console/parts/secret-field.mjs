import { button, h } from "/pages/shared/elements.mjs";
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
 * Shows something secret on request, and hides it again by itself, because this window may be on stream.
 * @param {(shown: boolean) => void} draw
 * @param {{what?: string, ms?: number}} [options]
 */
export function revealButton(draw, { what = "", ms = REVEALED_MS } = {}) {
  let timer = 0;
  /** @param {boolean} shown */
  function reveal(shown) {
    clearTimeout(timer);
    timer = shown ? setTimeout(() => reveal(false), ms) : 0;
    toggle.textContent = `${shown ? "Hide" : "Show"} ${what}`;
    draw(shown);
  }
  const toggle = button(`Show ${what}`, () => reveal(!timer));
  return toggle;
}

/**
 * Text that holds a token. The page has it only while it is shown.
 * @param {string} label
 * @param {() => string} read
 * @param {...HTMLElement} more Further buttons.
 */
export function secretField(label, read, ...more) {
  const field = h("input", { type: "text", readonly: true, value: MASK, "aria-label": label });
  const toggle = revealButton((shown) => {
    field.value = shown ? read() : MASK;
    if (shown) field.select();
  });
  const copier = button("Copy", () => copy(read(), label));
  return h(
    "div",
    { class: "secret sb-form", role: "group", "aria-label": label },
    h("span", {}, label),
    h("div", { class: "row" }, field, copier, toggle, more),
  );
}
