// The buttons on cards and on the sheet's panel.
/** @import { AmendForm } from "../core/protocol" */
import { actorOf } from "./caster-ids.mjs";
import { standingOf } from "./casters.mjs";
import { submit } from "./casting.mjs";
import { actorAt, flag, setting, t, warn } from "./foundry.mjs";

/** @typedef {{run?: string, amend?: AmendForm}} CardFlag `run` is the cursor's when the card was posted. */

const BUTTONS = "[data-sb-undo], [data-sb-amend], [data-sb-request]";

/** @param {MessageDoc} message @param {HTMLElement} element */
export function onRenderMessage(message, element) {
  // A player can post a look-alike, and her own text can reach a GM's other messages, such as an item's card.
  const card = message.author?.isGM && flag(message, "card");
  // A token's uuid changes when it is moved, and its caster's id does not.
  const actor = card ? (actorOf(String(card.caster)) ?? actorAt(card.uuid)) : undefined;
  if (card?.undone) element.querySelector(".sb-card")?.classList.add("sb-undone");
  else if (card?.amendedBy?.length) element.querySelector(".sb-card")?.classList.add("sb-amended");
  const allowed = card && (game.user.isGM || actor?.isOwner);
  const forbidden = !allowed ? `.sb-gm, ${BUTTONS}` : !game.user.isGM && ".sb-gm";
  if (forbidden) for (const part of element.querySelectorAll(forbidden)) part.remove();
  if (allowed) wireButtons(element, actor, card);
  const choice = allowed && element.querySelector(".sb-card [data-sb-request]");
  if (!actor || !choice?.parentElement) return;
  const { cast, spell } = JSON.parse(choice.dataset.sbRequest);
  Object.assign(choice.parentElement.dataset, {
    sbActor: actor.uuid,
    sbList: cast ? "pending" : "lasting",
    sbId: cast ?? spell,
  });
  showOpenChoices(actor, element);
}

/**
 * A card's choices show only while its cast waits or its spell lasts. They are kept, since an undo can reopen them.
 * @param {ActorDoc} actor @param {ParentNode} [within]
 */
export function showOpenChoices(actor, within = document) {
  /** @type {NodeListOf<HTMLElement>} */
  const rows = within.querySelectorAll(`[data-sb-actor="${actor.uuid}"]`);
  const { pending, lasting } = standingOf(actor) ?? {};
  for (const { dataset, style } of rows) {
    const open = (dataset.sbList === "pending" ? pending : lasting) ?? [];
    style.display = open.some(({ id }) => id === dataset.sbId) ? "" : "none";
  }
}

/** @param {HTMLElement} element @param {ActorDoc | undefined} actor @param {CardFlag} [card] */
export function wireButtons(element, actor, card = {}) {
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (element.querySelectorAll(BUTTONS))) {
    button.addEventListener("click", async (event) => {
      event.preventDefault();
      button.disabled = true;
      await press(button.dataset, actor, card).finally(() => {
        button.disabled = false;
      });
    });
  }
}

/** @param {DOMStringMap} data @param {ActorDoc | undefined} actor @param {CardFlag} card */
async function press({ sbUndo, sbAmend, sbRequest }, actor, { run, amend }) {
  if (sbRequest) return submit(actor, JSON.parse(sbRequest));
  // Since a restore, this number may belong to another entry.
  if (run !== setting("cursor").run) return warn(t("Card.Old"));
  if (sbUndo) return submit(undefined, { type: "undo", entry: Number(sbUndo) });
  if (!amend) return warn(t("Card.EarlierVersion"));
  return (await import("./gm/amend.mjs")).amend(Number(sbAmend), amend);
}
