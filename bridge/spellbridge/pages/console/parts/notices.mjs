import { button, h } from "/pages/shared/elements.mjs";
import { OFFLINE } from "../daemon.mjs";
import { on, store } from "../store.mjs";

const SHOWN_MS = 6000;
const MAX_NOTICES = 4;

export const notices = h("div", { class: "notices", role: "status", popover: "manual" });

/**
 * Says something in a corner of the window. Good news goes after a moment, and the rest stays until it is dismissed.
 * @param {string} text
 * @param {"good" | "bad" | "plain"} [tone]
 * @param {{label: string, run: () => unknown}} [action] A button, which also dismisses the notice.
 */
export function notify(text, tone = "good", action) {
  const remove = () => notice.remove();
  const dismiss = button("×", remove, { class: "cross", "aria-label": "Dismiss" });
  const extra = action && button(action.label, () => Promise.resolve(action.run()).then(remove), { class: "small" });
  /** @type {HTMLElement} */
  const notice = h("div", { class: `notice ${tone}` }, h("span", {}, text), extra, dismiss);
  for (const earlier of [...notices.children]) if (earlier.textContent === notice.textContent) earlier.remove();
  notices.append(notice);
  if (notices.children.length > MAX_NOTICES) notices.firstElementChild?.remove();
  // Showing it again puts it above any open dialog.
  for (const shown of notices.isConnected ? [false, true] : []) notices.togglePopover(shown);
  if (tone === "good") setTimeout(remove, SHOWN_MS);
  return notice;
}

/** @param {import("/js-shim/core/protocol").Refusal} error */
export function notifyError({ code, message }) {
  notify(message, "bad").classList.toggle(OFFLINE, code === OFFLINE);
}

on("online", () => {
  if (store.online) for (const notice of notices.querySelectorAll(`.${OFFLINE}`)) notice.remove();
});
