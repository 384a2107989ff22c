// Wherever dnd5e would spend or restore a spell slot, mana moves instead: after its usage dialog, and before its card.
/** @import { Activity, CastTerms, Item, MessageConfig, Usage } from "./dnd5e" */
/** @import { FeatureUse } from "./features.mjs" */
/** @import { SpellUse } from "./spell-payment.mjs" */
import { isManaged } from "../../casters.mjs";
import { perform } from "../../casting.mjs";
import { MODULE, warn, wrap } from "../../foundry.mjs";
import { takeBack } from "../../owed.mjs";
import { modeFor } from "../../privacy.mjs";
import { SheetError } from "../../sheet-errors.mjs";
import { castsInProgress } from "./cast-terms.mjs";
import { continued, isConcentratingOn, noteLatestCast } from "./continuing.mjs";
import { planFeature } from "./features.mjs";
import { recordDelta, recordPayment, refund } from "./refunds.mjs";
import { setMode } from "./secrecy.mjs";
import { casterOf } from "./shapes.mjs";
import { planSpell } from "./spell-payment.mjs";
import { isOwnSpell } from "./spellbooks.mjs";
import { askIfContinuing } from "./usage-dialog.mjs";
import { methodOf } from "./versions.mjs";

const PACT_SLOTS = "system.spells.pact.value";
/** Another module's type of activity may extend one of dnd5e's, and so pass through two wrappers. @type {WeakSet<Usage>} */
const inProgress = new WeakSet();
/** @type {WeakSet<Usage>} */
const cancelled = new WeakSet();

/** @param {{actor?: Item["actor"] | null}} owned */
const isOurs = ({ actor }) => Boolean(actor && isManaged(casterOf(actor)));

/**
 * A continuation has the level of its cast, and leaves her concentration, with all that depends on it, as it is.
 * @this {Activity} @param {Function} wrapped @param {Usage} usage @param {unknown[]} more
 */
async function scale(wrapped, usage, ...more) {
  if (!isOurs(this)) return wrapped(usage, ...more);
  if (!(await askIfContinuing(this, usage))) cancelled.add(usage);
  const earlier = continued(this, usage);
  if (earlier) usage.spell = { ...usage.spell, slot: `spell${earlier.level}` };
  if (earlier && !earlier.unplayed && isConcentratingOn(this.item)) usage.concentration = { begin: false };
  return wrapped(usage, ...more);
}

/** Resolves with null if the use must stop. @param {Activity} activity @param {Usage} usage @returns {Promise<(SpellUse & FeatureUse) | null>} */
async function plan(activity, usage) {
  try {
    const feature = await planFeature(activity, usage);
    return feature && !feature.intent && activity.item.type === "spell" ? planSpell(activity, usage) : feature;
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    warn(error.message);
    return null;
  }
}

/** Keeps a use's penalty and privacy for its card and its rolls. @param {Item} item @param {MessageConfig} message @param {CastTerms} terms */
function noteTerms(item, message, terms) {
  castsInProgress.set(item, terms);
  if (terms.mode) setMode(message, terms.mode);
  foundry.utils.setProperty(message, `data.flags.${MODULE}.cast`, { uuid: item.actor.uuid, item: item.id, ...terms });
}

/** @param {Activity} activity @param {Usage} usage @param {MessageConfig} message @param {() => Promise<unknown>} consumeTheRest */
async function pay(activity, usage, message, consumeTheRest) {
  const { actor, item } = activity;
  // The Consume button pays for a card that already has its own mode.
  const isButton = usage.consume === true;
  const use = await plan(activity, usage);
  if (!use) return false;
  const { intent, earlier, otherLevel, spendsPactSlot } = use;
  const ownMode = modeFor(actor, message.rollMode);

  if (!intent) {
    const mode = earlier && ownMode === "public" ? earlier.mode : ownMode;
    // Without terms of its own, its attack would be taken for that of an earlier, overdrawn cast.
    if (item.type === "spell" && !isButton && (earlier || activity.consumption.spellSlot))
      noteTerms(item, message, { penalty: 0, mode });
    else if (item.type === "spell") setMode(message, mode);
    const updates = await consumeTheRest();
    if (updates && otherLevel) await noteLatestCast(item, { level: otherLevel, use: activity.id, penalty: 0, mode });
    if (updates && spendsPactSlot) {
      await actor.update({ [PACT_SLOTS]: Number(actor.system.spells?.pact?.value) - 1 });
      recordDelta(message, PACT_SLOTS, -1);
    }
    return updates;
  }

  // dnd5e's own refusals, such as no uses left, must come before anything is paid. This writes nothing.
  if (!(await activity._prepareUsageUpdates(usage))) return false;
  const whenRunning = () => (earlier ? "continue" : "cast");
  const { works, penalty, mode, id } = await perform(actor, { ...intent, mode: ownMode }, { whenRunning });
  if (!works) return false;
  noteTerms(item, message, isButton ? { penalty } : { penalty, mode });
  let updates;
  try {
    updates = await consumeTheRest();
  } finally {
    // Another module's hook has stopped the use.
    if (!updates) await takeBack(actor, id);
  }
  if (!updates) return false;
  recordPayment(message, id);
  await noteLatestCast(item);
  return updates;
}

/** @this {Activity} @param {Function} wrapped @param {Usage} usage @param {MessageConfig} message */
async function consume(wrapped, usage, message) {
  if (cancelled.has(usage)) return false;
  if (inProgress.has(usage) || !isOurs(this)) return wrapped(usage, message);
  inProgress.add(usage);
  try {
    return await pay(this, usage, message, () => wrapped(usage, message));
  } finally {
    inProgress.delete(usage);
  }
}

/**
 * For a spell with no activity that she can use, dnd5e only shows its text. That is a cast at the spell's own level.
 * @this {Item} @param {Function} wrapped @param {Fields} [usage] @param {Fields} [dialog] @param {MessageConfig} [message]
 */
async function useItem(wrapped, usage, dialog, message = {}) {
  const isBare = isOwnSpell(this) && !this.system.activities?.some(({ canUse }) => canUse !== false);
  if (isBare && methodOf(this) === "spell" && isOurs(this)) {
    const intent = { type: "cast", item: this.id, name: this.name, mode: modeFor(this.actor, message.rollMode) };
    const { works, mode } = await perform(this.actor, intent);
    if (!works) return undefined;
    setMode(message, mode);
  }
  return wrapped(usage, dialog, message);
}

export function interceptCasts() {
  // dnd5e's hooks cannot wait for an answer, and each type of activity has its own copy of these methods.
  for (const type of Object.keys(foundry.utils.getProperty(CONFIG, "DND5E.activityTypes") ?? {})) {
    const prototype = `CONFIG.DND5E.activityTypes.${type}.documentClass.prototype`;
    wrap(`${prototype}._prepareUsageScaling`, scale);
    wrap(`${prototype}.consume`, consume);
    wrap(`${prototype}.refund`, refund);
  }
  wrap("CONFIG.Item.documentClass.prototype.use", useItem);
}
