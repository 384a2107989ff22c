// Finds the cast that a roll belongs to, for its penalty and its privacy.
/** @import { Activity, CastTerms, Item, MessageConfig, RollConfig } from "./dnd5e" */
import { flag, messages } from "../../foundry.mjs";
import { castOn } from "../shared.mjs";
import { earlierCastOf } from "./continuing.mjs";
import { originPath } from "./versions.mjs";

/** By the clone of its item that dnd5e makes for each use. @type {WeakMap<Item, CastTerms>} */
export const castsInProgress = new WeakMap();

/** The card whose button was pressed, or that the roll follows. @param {Event | undefined} event @param {MessageConfig} message */
function cardOf(event, message) {
  const origin = foundry.utils.getProperty(foundry.utils.expandObject(message.data ?? {}), originPath());
  const pressed = event?.target instanceof Element ? event.target.closest("[data-message-id]") : null;
  const id = origin ?? pressed?.getAttribute("data-message-id");
  return messages().get(String(id));
}

/**
 * The cast on the roll's card, or else the spell's latest, which a running spell remembers after chat is cleared.
 * @param {Activity} activity @param {RollConfig} config @param {MessageConfig} message
 * @returns {CastTerms | undefined}
 */
export function castOfRoll({ actor, item }, { event }, message) {
  const card = cardOf(event, message);
  return (card && castOn(card, actor)) ?? latestCastOf(item);
}

/** @param {Item} item @returns {CastTerms | undefined} */
function castOnLatestCard({ id, actor }) {
  const card = messages().contents.findLast((message) => castOn(message, actor)?.item === id);
  return flag(card, "cast");
}

/** @param {Item} item @returns {CastTerms | undefined} */
export const latestCastOf = (item) => castsInProgress.get(item) ?? earlierCastOf(item) ?? castOnLatestCard(item);
