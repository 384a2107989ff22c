/** Says when the link is down, and what has become of a request that was sent as it went. */

/** @import { Game } from "./game.mjs" */
import { button, fill, h, whenChanged } from "/pages/shared/elements.mjs";

/** @param {Game} game */
function wordsFor({ isOpen, outbox: { unanswered, progress } }) {
  if (unanswered && !isOpen)
    return `The connection is lost. ${unanswered.what} will not be counted twice. Reconnecting…`;
  if (!isOpen) return "Not connected. Check that you are on the GM's Wi-Fi. Reconnecting…";
  return unanswered && progress === "stale" ? `${unanswered.what} never reached the GM's computer.` : "";
}

/** @param {Game} game */
export function linkStatus(game) {
  const element = h("div", { class: "link-status", role: "status" });
  const draw = whenChanged((/** @type {string} */ words) => {
    const drop = button("Drop it", () => game.outbox.drop());
    const again = button("Send it now", () => game.outbox.sendAgain(), { class: "primary" });
    fill(element, words && h("p", {}, words), words && game.isOpen && h("div", { class: "buttons" }, drop, again));
  });
  return { element, update: () => draw(wordsFor(game)) };
}
