// What a rest on the sheet is under the table's rule.
import { standingOf } from "../../casters.mjs";

const NIGHT_HOURS = 8;

/**
 * The options for `rest`, or undefined if the rule gives nothing for this one.
 * @param {ActorDoc} actor @param {{hours?: number, restoresDailyUses: boolean}} rest
 * @returns {{length?: "short", hours?: number} | undefined}
 */
export function restLength(actor, { hours = NIGHT_HOURS, restoresDailyUses }) {
  const rests = standingOf(actor)?.rests ?? [];
  // pf1 keeps "restore daily uses" ticked when the hours are lowered, so fewer hours count where the rule has a use for them.
  if (restoresDailyUses && (hours >= NIGHT_HOURS || !rests.length)) return {};
  if (!(hours >= 1)) return undefined;
  if (rests.includes("hours")) return { hours: Math.floor(hours) };
  return rests.includes("short") ? { length: "short" } : undefined;
}
