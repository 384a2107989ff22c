/** The panel that rises from the bottom of the screen, with its buttons under the thumb. One is open at a time. */

/** @import { Request } from "/js-shim/core/protocol" */
/** @import { Child } from "/js-shim/core/forms/dom.mjs" */
/** @import { Game } from "./game.mjs" */
/** @import { Answer } from "./outbox.mjs" */
import { button, h } from "/js-shim/core/forms/dom.mjs";
import { linkStatus } from "./link-status.mjs";

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {() => Request} request
 * @property {() => boolean} [isReady]
 * @property {(answer: Answer) => void} [onRefused] Gets any answer but an entry.
 */

/** @type {{close(): void, takeRefusal(answer: Answer): boolean} | undefined} */
let current;

export const closePanel = () => current?.close();

/** Shows the answer in the panel that sent its request. Returns false if that is closed. @param {Answer} answer */
export const showRefusal = (answer) => current?.takeRefusal(answer) ?? false;

/**
 * @param {Game} game
 * @param {object} options
 * @param {string} options.title
 * @param {Child[]} options.content
 * @param {Child} [options.pinned] Stays in sight above the buttons, however long the content is.
 * @param {Action} [options.action] The main button.
 * @param {() => void} [options.onChange] Called whenever the game changes while the panel is open.
 * @param {boolean} [options.holdsInput] A stray tap beside the panel then leaves it open.
 */
export function openPanel(game, { title, content, pinned, action, onChange, holdsInput }) {
  closePanel();
  const status = linkStatus(game);
  const main = action && h("button", { type: "button", class: "primary", click: send }, action.label);
  const cancel = button("", close);
  const body = h("div", { class: "panel-body" }, content);
  const heading = h("h2", { dir: "auto", tabindex: "-1", autofocus: true }, title);
  const footer = h("footer", {}, pinned, status.element, h("div", { class: "buttons" }, cancel, main));
  const dialog = h("dialog", { "aria-label": title, close, click: onBackdrop }, h("div", {}, heading, body, footer));
  /** @type {string | undefined} */
  let sentId;

  /** @param {MouseEvent} event */
  function send({ detail }) {
    // The second half of a double tap on a spell may land on this button.
    if (!action || detail > 1) return;
    game.outbox.send(action.request(), title);
    sentId = game.outbox.unanswered?.request.id;
    update();
  }

  /** @param {MouseEvent} event */
  function onBackdrop({ target, detail }) {
    if (target === dialog && detail < 2 && !holdsInput) close();
  }

  function update() {
    const isSent = Boolean(sentId) && game.outbox.unanswered?.request.id === sentId;
    // Once the request is out, closing the panel no longer cancels it.
    cancel.textContent = action && !isSent ? "Cancel" : "Close";
    if (main) main.disabled = !game.outbox.isFree || action.isReady?.() === false;
    status.update();
  }

  function onGameChange() {
    onChange?.();
    update();
  }

  function close() {
    game.removeEventListener("change", onGameChange);
    dialog.remove();
    if (current?.close === close) current = undefined;
  }

  current = {
    close,
    takeRefusal(answer) {
      if (answer.id !== sentId || !action?.onRefused) return false;
      action.onRefused(answer);
      return true;
    },
  };
  game.addEventListener("change", onGameChange);
  document.body.append(dialog);
  update();
  dialog.showModal();
  return { update };
}
