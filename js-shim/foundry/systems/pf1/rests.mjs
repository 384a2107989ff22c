// Passes on pf1's rests.
/** @import { Actor, RestOptions } from "./types" */
import { isManaged, standingOf } from "../../casters.mjs";
import { on } from "../../foundry.mjs";
import { rest } from "../../owed.mjs";
import { restLength } from "../third-edition/rest-length.mjs";
import { manaBooks, requestType } from "./items.mjs";

/**
 * The rest's entry refills preparation, so that undoing it can empty it again.
 * @param {Actor} actor @param {RestOptions} _options @param {Fields} _update
 * @param {{_id: string, system?: {preparation?: unknown}}[]} itemUpdates
 */
function keepPreparation(actor, _options, _update, itemUpdates) {
  if (!isManaged(actor)) return;
  for (const update of itemUpdates) {
    const item = actor.items.get(update._id);
    if (item && requestType(item) === "cast" && !item.system.atWill) delete update.system?.preparation;
  }
}

/** @param {Actor} actor @param {RestOptions} options */
function passOn(actor, { hours, restoreDailyUses }) {
  if (!isManaged(actor) || !(manaBooks(actor).length || standingOf(actor))) return;
  const length = restLength(actor, { hours, restoresDailyUses: restoreDailyUses });
  if (length) rest(actor, length);
}

export function interceptRests() {
  on("pf1PreActorRest", keepPreparation);
  on("pf1ActorRest", passOn);
}
