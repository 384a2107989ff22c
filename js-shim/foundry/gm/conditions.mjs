// Gives and takes the game system's own conditions. The actor's `conditions` flag records what Spellbridge gave, so
// that a condition from any other source is never removed.
/** @import { Status } from "../../core/protocol" */
import { nameOf } from "../casters.mjs";
import { jsonFlag, jsonFlagUpdate, ours, t } from "../foundry.mjs";
import { adapter } from "../system.mjs";
import { write } from "./writes.mjs";

/**
 * @typedef {object} Given
 * @property {number} asked The levels that the daemon asked for.
 * @property {number} levels Those that were added, which are fewer if she reached the highest level.
 * @property {boolean} secret
 * @property {string} [replaced] The milder condition, from another source, that this one removed.
 */

/** @param {Status} status */
export const isSystemCondition = (status) => status.kind === "condition" && Boolean(adapter.conditions?.knows(status));

/**
 * The level to set and the record to keep, or undefined if nothing is to change.
 * @param {ActorDoc} actor @param {string} id @param {Status | undefined} status @param {Given | undefined} given
 * @returns {{level: number, record?: Given} | undefined}
 */
function plan(actor, id, status, given) {
  const { level: levelOf, highest = {}, replaces = {} } = adapter.conditions ?? { level: () => 0 };
  const present = levelOf(actor, id);
  const others = Math.max(0, present - (Number(given?.levels) || 0));
  if (!status) return { level: others };
  const [asked, secret] = [status.level ?? 1, Boolean(status.secret)];
  const stacks = id in highest || status.level != null;
  if (!stacks && others) return undefined;
  // A level that something else took off stays off, as when the system's own rest lowers exhaustion.
  if (given?.asked === asked && given.secret === secret && (stacks || present)) return undefined;
  const ownLevels = stacks && given ? Math.max(0, present - others + asked - given.asked) : asked;
  const level = Math.min(others + ownLevels, highest[id] ?? Infinity);
  const replaced = given ? given.replaced : replaces[id] && levelOf(actor, replaces[id]) ? replaces[id] : undefined;
  return { level, record: { asked, levels: level - others, secret, replaced } };
}

/** @param {ActorDoc} actor @param {string} id @param {{level: number, record?: Given}} change */
async function apply(actor, id, { level, record }) {
  const { update, set } = adapter.conditions ?? {};
  const recorded = jsonFlag(actor, "conditions");
  const recording = jsonFlagUpdate("conditions", { ...recorded, [id]: record });
  const options = { secret: record?.secret ?? false };
  const milder = record ? undefined : recorded[id]?.replaced;
  if (update) {
    const restoring = milder && update(actor, milder, 1, options);
    return actor.update({ ...update(actor, id, level, options), ...restoring, ...recording }, ours());
  }
  // The record is there whenever the condition is, so a break between the two writes leaves nothing behind for good.
  if (record) await actor.update(recording, ours());
  await set?.(actor, id, level, options);
  if (milder) await set?.(actor, milder, 1, options);
  return record ? undefined : actor.update(recording, ours());
}

/** @param {ActorDoc} actor @param {Status[]} statuses @param {typeof write} [writer] Default: a write under the lease. */
export async function showConditions(actor, statuses, writer = write) {
  if (!adapter?.conditions) return;
  const wanted = new Map(statuses.filter(isSystemCondition).map((status) => [status.id, status]));
  const ended = Object.keys(jsonFlag(actor, "conditions")).filter((id) => !wanted.has(id));
  // Those that end come first, or our own milder condition would be taken for somebody else's.
  for (const id of [...ended, ...wanted.keys()]) {
    await writer(t("Write.Status", { name: nameOf(actor), status: id }), async () => {
      const change = plan(actor, id, wanted.get(id), jsonFlag(actor, "conditions")[id]);
      if (change) await apply(actor, id, change);
    });
  }
}
