// The game system's own card of a spell: whose cast it shows, who may see it, and our buttons on it.
/** @import { Mode } from "../../adapter" */
/** @import { CastFlag, CommonActor, CommonItem } from "./types" */
import { choose, radios } from "../../dialogs.mjs";
import { actorAt, flag, t, warn } from "../../foundry.mjs";
import { modeFor } from "../../privacy.mjs";
import { runningOf } from "../../running.mjs";
import { spellId } from "../../spell-ids.mjs";
import { castOn } from "../shared.mjs";

/** The cast that a card shows, if the card's author could have made it. @param {MessageDoc | undefined} message */
export function castShownBy(message) {
  const actor = /** @type {CommonActor | undefined} */ (actorAt(flag(message, "cast")?.uuid));
  const cast = /** @type {CastFlag | undefined} */ (castOn(message, actor));
  if (!actor || !cast) return undefined;
  return { actor, item: actor.items.get(cast.item), penalty: Math.min(0, Number(cast.penalty) || 0) };
}

/** A roll from a card is at least as private as the card. @param {MessageDoc} message @param {ActorDoc} actor @returns {Mode} */
export function modeOfCard({ blind, whisper, author }, actor) {
  if (!whisper.length) return modeFor(actor);
  if (blind) return "blind";
  return whisper.length === 1 && whisper[0] === author?.id ? "self" : "gm";
}

/** The card's `spell`, its `penalty` and the `mode` of its rolls, if this user may roll for it. @param {MessageDoc} message */
export function ownCast(message) {
  const { actor, item, penalty = 0 } = castShownBy(message) ?? {};
  if (!actor?.isOwner || !message.isContentVisible || item?.type !== "spell") return undefined;
  return { spell: item, penalty, mode: () => modeOfCard(message, actor) };
}

/** Whether the spell's last cast still runs. If it does not, the user is told. @param {CommonItem} spell */
export function isStillHeld(spell) {
  const isHeld = Boolean(runningOf(spell.actor, spellId(spell)));
  if (!isHeld) warn(t("Held.Ended", { spell: spell.name }));
  return isHeld;
}

/** @param {{label: string, onclick: () => unknown}[]} buttons */
export function buttonRow(buttons) {
  const row = Object.assign(document.createElement("div"), { className: "spellbridge-held" });
  for (const { label, onclick } of buttons) {
    row.append(Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick }));
  }
  return row;
}

/** @param {HTMLElement} card @param {Parameters<typeof buttonRow>[0]} buttons */
export const addButtons = (card, buttons) => card.querySelector(".message-content")?.append(buttonRow(buttons));

/** @template {CommonItem} Item @param {Item[]} weapons */
async function pickWeapon(weapons) {
  if (weapons.length < 2) return weapons[0] ?? warn(t("Held.NoWeapon"));
  const question = radios(t("Held.Weapon"), "weapon", weapons);
  const chosen = await choose(t("Held.Spellstrike"), question, ["attack", "cancel"]);
  return weapons.find(({ id }) => id === chosen?.weapon);
}

/**
 * Deliver held charge and Spellstrike.
 * @template {CommonItem} Item
 * @param {HTMLElement} card @param {{weapons: () => Item[], deliver: (weapon?: Item) => unknown}} system
 */
export function addDeliveryButtons(card, { weapons, deliver }) {
  const spellstrike = () => pickWeapon(weapons()).then((weapon) => weapon && deliver(weapon));
  addButtons(card, [
    { label: t("Held.Deliver"), onclick: () => deliver() },
    { label: t("Held.Spellstrike"), onclick: spellstrike },
  ]);
}
