// Whether a use of a spell continues an earlier cast. dnd5e's data rarely says: its players just untick the slot.
/** @import { RunningSpell } from "../../adapter" */
/** @import { Activity, Actor, Item, Usage } from "./dnd5e" */
import { flag, MODULE, ours, untyped } from "../../foundry.mjs";
import { runningOf } from "../../running.mjs";
import { spellId } from "../../spell-ids.mjs";
import { casterOf, itemOf } from "./shapes.mjs";
import { isOwnSpell } from "./spellbooks.mjs";
import { isSlotTicked, spendsLimitedUse } from "./usage.mjs";

/**
 * A cast that a pact slot or a limited use paid for has no `id`, because the daemon never saw it.
 * @typedef {Pick<RunningSpell, "level" | "penalty" | "mode" | "use" | "unplayed"> & {id?: string, item?: string}} EarlierCast
 */

/** @param {Item} item */
const isInstantaneous = ({ system }) => (system.duration?.units || "inst") === "inst";

/** @param {Item} item */
export const isRepeatable = (item) =>
  item.system.level > 0 && (!isInstantaneous(item) || Number(item.system.activities?.size) > 1);

/** @param {Item} item */
export const isConcentratingOn = ({ actor, id }) =>
  [...actor.concentration.effects].some((effect) => effect.flags.dnd5e?.item?.id === id);

/** Some activities of a concentration spell begin none. @param {Item} item @param {unknown} use The id of the one that cast it. */
export const needsConcentration = ({ system }, use) =>
  Boolean(system.activities?.get(String(use))?.requiresConcentration) &&
  !untyped(game.settings).get("dnd5e", "disableConcentration");

/** The casts since her long rest that dnd5e itself paid for. @param {Actor} caster @returns {EarlierCast[]} */
function otherCasts(caster) {
  const casts = flag(caster, "otherCasts");
  return Array.isArray(casts) ? casts : [];
}

/** @param {Actor} caster @param {EarlierCast[]} casts */
const saveOtherCasts = (caster, casts) => caster.update({ [`flags.${MODULE}.otherCasts`]: casts }, ours());

/** Records a cast that dnd5e paid for, or with none, that the item's latest cast is the daemon's. @param {Item} item @param {EarlierCast} [cast] */
export async function noteLatestCast({ actor, id }, cast) {
  const before = otherCasts(casterOf(actor));
  const kept = before.filter(({ item }) => item !== id);
  if (cast) await saveOtherCasts(casterOf(actor), [...kept, { ...cast, item: id }]);
  else if (kept.length < before.length) await saveOtherCasts(casterOf(actor), kept);
}

/** @param {Actor} caster */
export async function forgetOtherCasts(caster) {
  if (otherCasts(caster).length) await saveOtherCasts(caster, []);
}

/** @param {Item} item @returns {EarlierCast | undefined} */
export function earlierCastOf(item) {
  const caster = casterOf(item.actor);
  const own = itemOf(caster, item.id);
  if (!own || !isOwnSpell(own)) return undefined;
  return otherCasts(caster).find((cast) => cast.item === item.id) ?? runningOf(caster, spellId(own));
}

/** The earlier cast that this activity could continue. @param {Activity} activity @param {Usage} usage */
export function continuable({ id, item, consumption, requiresSpellSlot }, { cause, consume }) {
  const earlier = requiresSpellSlot && !cause && consume !== true ? earlierCastOf(item) : undefined;
  if (!earlier || earlier.unplayed || !consumption.spellSlot) return earlier;
  if (needsConcentration(item, earlier.use)) return isConcentratingOn(item) ? earlier : undefined;
  if (!isInstantaneous(item)) return earlier;
  // Where a spell marks its follow-ups as taking no slot, its other activities are other ways to cast it.
  const marksFollowUps = item.system.activities?.some((each) => !each.consumption.spellSlot);
  return earlier.use !== id && !marksFollowUps ? earlier : undefined;
}

/** The earlier cast that this use does continue. @param {Activity} activity @param {Usage} usage */
export function continued(activity, usage) {
  const earlier = continuable(activity, usage);
  if (!activity.consumption.spellSlot) return earlier?.unplayed ? undefined : earlier;
  return earlier?.unplayed || !(isSlotTicked(usage) || spendsLimitedUse(activity, usage)) ? earlier : undefined;
}
