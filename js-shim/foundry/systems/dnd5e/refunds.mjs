// A use that is refunded, by its card's button or by a module such as Midi-QOL, gets its mana back.
/** @import { Activity, Deltas, MessageConfig } from "./dnd5e" */
import { MODULE } from "../../foundry.mjs";
import { takeBack } from "../../owed.mjs";
import { deltasPath } from "./versions.mjs";

/** No actor has this path, so dnd5e's own refund passes over it. */
const PAYMENT = `flags.${MODULE}.payment.`;

/**
 * Adds a line to what the card says was consumed. Without one, Midi-QOL refunds nothing and the card offers to pay again.
 * @param {MessageConfig} message @param {string} keyPath @param {number} delta
 */
export function recordDelta(message, keyPath, delta) {
  const path = `data.${deltasPath()}`;
  const deltas = /** @type {Deltas} */ (foundry.utils.getProperty(message, path) ?? {});
  foundry.utils.setProperty(message, path, { ...deltas, actor: [...(deltas.actor ?? []), { keyPath, delta }] });
}

/** @param {MessageConfig} message @param {string} id The verdict's. */
export const recordPayment = (message, id) => recordDelta(message, PAYMENT + id, 0);

/** @this {Activity} @param {Function} wrapped @param {Deltas} deltas @param {unknown[]} more */
export async function refund(wrapped, deltas, ...more) {
  const payment = deltas.actor?.find(({ keyPath }) => keyPath.startsWith(PAYMENT));
  if (!payment) return wrapped(deltas, ...more);
  const result = await wrapped({ ...deltas, actor: deltas.actor?.filter((each) => each !== payment) }, ...more);
  await takeBack(this.actor, payment.keyPath.slice(PAYMENT.length));
  return result;
}
