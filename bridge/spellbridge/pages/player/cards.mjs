/** Her own cards, and the panel that shows what has just happened. */

/** @import { Entry } from "/js-shim/core/protocol" */
/** @import { Game } from "./game.mjs" */
/** @import { Answer, Unanswered } from "./outbox.mjs" */
import { button, fill, h, hint } from "/js-shim/core/forms/dom.mjs";
import { cardsOf, markCard } from "/pages/shared/caster-parts.mjs";
import { closePanel, openPanel, showRefusal } from "./panel.mjs";

/** @param {Game} game @param {Entry} entry */
const cardViews = (game, entry) =>
  cardsOf(entry).map(({ card, node }) => {
    // A card's buttons are the GM's, or may be out of date. Her own are drawn from her caster as she stands now.
    for (const buttons of node.querySelectorAll(".sb-buttons")) buttons.remove();
    markCard(node, { undone: game.undone.includes(entry.seq), amended: game.amended.includes(entry.seq) });
    return h("article", { "aria-label": card.title }, node);
  });

/** @param {Game} game */
export function cardsView(game) {
  const cards = game.entries.flatMap((entry) => cardViews(game, entry));
  return cards.length ? cards : [hint("Your casts will be listed here, the newest first.")];
}

/** The casts that wait for her to pay or give up. @param {Game} game @param {Entry["caster"]} standing */
export function decisions(game, standing) {
  return (standing?.pending ?? []).map(({ name, question, choices }) =>
    h(
      "section",
      { class: "decision", "aria-label": `Decide on ${name}` },
      h("h3", { dir: "auto" }, name),
      h("p", {}, question),
      choices.map(({ label, request }) => button(label, () => game.outbox.send(request, name), { "data-sends": true })),
    ),
  );
}

/** @param {Game} game @param {Answer} answer @param {Unanswered} sent */
export function showAnswer(game, answer, { what, request }) {
  if (answer.type !== "entry" && showRefusal(answer)) return;
  const entry = answer.type === "entry" ? /** @type {Entry} */ (answer) : undefined;
  const content = entry ? cardViews(game, entry) : [h("p", { role: "alert" }, whyNot(answer))];
  if (!content.length) return closePanel();

  const id = entry?.caster?.id ?? request.caster;
  const choices = h("div", { class: "decisions" }, decisions(game, entry?.caster));
  let { revision } = game;
  openPanel(game, {
    title: what,
    content,
    pinned: choices,
    onChange() {
      if (revision === game.revision) return;
      revision = game.revision;
      const fresh = h("div", {}, decisions(game, game.casters?.find(({ sheet }) => sheet.id === id)?.standing));
      // Buttons that are replaced under her thumb would lose the tap.
      if (fresh.textContent !== choices.textContent) fill(choices, [...fresh.children]);
    },
  });
}

/** @param {Answer} answer */
function whyNot({ type, code, message }) {
  if (code === "outdated") return "The price has changed, so nothing was paid. Choose again.";
  return type === "error" ? `Nothing was done. ${message}` : "Things had changed, so nothing was cast. Try it again.";
}
