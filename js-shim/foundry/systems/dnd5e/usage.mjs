// Reads the choices of one use of an activity.
/** @import { Activity, Target, Ticked, Usage } from "./dnd5e" */

/** 0 for a pact slot, or any other kind. @param {unknown} slot dnd5e's key for it. */
export const slotLevel = (slot) => Number(String(slot).match(/^spell([1-9])$/)?.[1] ?? 0);

/** @param {Usage} usage */
export const isSlotTicked = ({ consume }) => Boolean(typeof consume === "object" ? consume.spellSlot : consume);

/** @param {Activity} activity @param {Ticked} [ticked] */
export const indexesOf = ({ consumption }, ticked) =>
  Array.isArray(ticked) ? ticked : ticked ? [...consumption.targets.keys()] : [];

/** The indexes of the targets that this use consumes. @param {Activity} activity @param {Usage} usage */
export const tickedTargets = (activity, { consume }) =>
  indexesOf(activity, typeof consume === "object" ? consume.resources : consume);

/** Some spells keep a counter in their uses, such as Tsunami's height. Those are negative, or a formula. @param {Target} target */
export const isLimitedUse = ({ type, value }) => ["itemUses", "activityUses"].includes(type) && Number(value) > 0;

/** @param {Activity} activity @param {Usage} usage */
export const spendsLimitedUse = (activity, usage) =>
  tickedTargets(activity, usage).some((index) => isLimitedUse(activity.consumption.targets[index]));

/** Changes what a use consumes. @param {Usage} usage @param {{resources?: number[], spellSlot?: boolean}} changes */
export function setConsumption(usage, changes) {
  const { consume } = usage;
  if (consume === true) usage.consume = { action: true, resources: true, spellSlot: true, ...changes };
  else if (consume) usage.consume = { ...consume, ...changes };
}
