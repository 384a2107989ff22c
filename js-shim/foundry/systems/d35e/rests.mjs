// Passes on D35E's rests, for which it has no hook. Each lasts a night.
/** @import { Actor, Item, ItemData } from "./types" */
import { isManaged, standingOf } from "../../casters.mjs";
import { on, wrap } from "../../foundry.mjs";
import { rest } from "../../owed.mjs";
import { restLength } from "../third-edition/rest-length.mjs";
import { manaBooks, requestType } from "./items.mjs";

/** @type {WeakSet<Actor>} */
const resting = new WeakSet();

/** @this {Actor} @param {Function} wrapped @param {Parameters<Actor["rest"]>} args */
async function restActor(wrapped, ...args) {
  if (!isManaged(this)) return wrapped(...args);
  resting.add(this);
  const result = await wrapped(...args).finally(() => resting.delete(this));
  const length = restLength(this, { restoresDailyUses: Boolean(args[1]) });
  if (length && (manaBooks(this).length || standingOf(this))) await rest(this, length);
  return result;
}

/**
 * The rest's entry refills preparation, so that undoing it can empty it again. D35E still drops what is not prepared again.
 * @param {Item} item @param {{system?: Partial<ItemData>}} changes
 */
function keepPreparation(item, { system }) {
  if (!resting.has(item.actor) || requestType(item) !== "cast") return;
  if (Number(system?.preparation?.preparedAmount) > Number(item.system.preparation.preparedAmount)) {
    delete system?.preparation?.preparedAmount;
  }
}

export function interceptRests() {
  wrap("game.D35E.ActorPF.prototype.rest", restActor);
  on("preUpdateItem", keepPreparation);
}
