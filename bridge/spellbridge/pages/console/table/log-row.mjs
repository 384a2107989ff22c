/** @import { AmendForm, Card, Entry } from "/js-shim/core/protocol" */
import { cardsOf, markCard } from "/pages/shared/caster-parts.mjs";
import { badge, fill, h, whileBusy } from "/pages/shared/elements.mjs";
import { timeOfDay, titled } from "/pages/shared/format.mjs";
import { act } from "../parts/act.mjs";
import { openAmend } from "./amend-dialog.mjs";

/** Cards that version 0.1.0 wrote have only a list of outcomes. @param {Entry} entry @param {string} outcomes */
function olderAmendForm({ caster, result }, outcomes) {
  return /** @type {AmendForm} */ ({
    title: caster?.name,
    outcome: result?.outcome,
    outcomes: outcomes.match(/\w+/g)?.map((id) => ({ id, name: titled(id) })),
    damage: result && "damage" in result ? result.damage : null,
  });
}

/** Acts on a press of a card's Undo or Amend. @param {MouseEvent} event @param {Entry} entry @param {Card} card */
function press({ target }, entry, card) {
  const pressed = target instanceof Element && target.closest("[data-sb-undo], [data-sb-amend]");
  if (!(pressed instanceof HTMLElement)) return;
  const { sbUndo, sbAmend, sbOutcomes = "" } = pressed.dataset;
  if (sbUndo) whileBusy(pressed, () => act({ type: "undo", entry: Number(sbUndo) }));
  else openAmend(Number(sbAmend), card.amend ?? olderAmendForm(entry, sbOutcomes));
}

/** One entry of the log: a line, which opens to show its cards. @param {Entry} entry */
export function logRow(entry) {
  const { seq, at, kind, follows, summary, secret, by, result } = entry;
  const cards = cardsOf(entry).map(({ card, node }) => {
    node.addEventListener("click", (event) => press(event, entry, card));
    return node;
  });
  const marks = h("span");
  const line = h(
    cards.length ? "summary" : "div",
    { class: "line" },
    h("span", { class: "when" }, `#${seq}`, h("time", { title: new Date(at).toLocaleString() }, timeOfDay(at))),
    h(
      "span",
      { class: "summary" },
      h("span", {}, summary),
      by && badge(`By ${by}`),
      kind === "amend" && badge(`Amends #${follows}`, "accent"),
      secret && badge("Secret"),
      marks,
    ),
  );
  const details = cards.length ? h("details", {}, line, cards) : undefined;
  const node = h("li", { "data-seq": seq, "data-outcome": result?.outcome }, details ?? line);

  /** Shows whether the entry still stands. @param {{undone: boolean, amendedBy?: number}} state */
  function mark({ undone, amendedBy }) {
    const amended = !undone && amendedBy != null;
    // The card's buttons are about to be hidden, and the keyboard must not lose its place.
    if ((undone || amended) && node.contains(document.activeElement)) line.focus();
    node.classList.toggle("undone", undone);
    node.classList.toggle("amended", amended);
    for (const card of cards) markCard(card, { undone, amended });
    fill(marks, undone && badge("Undone"), amended && badge(`Amended by #${amendedBy}`, "accent"));
  }

  return { entry, node, line, details, mark };
}
