// Who pays for a use of a spell: mana, an earlier cast, or dnd5e itself.
/** @import { Intent } from "../../adapter" */
/** @import { EarlierCast } from "./continuing.mjs" */
/** @import { Activity, Item, Usage } from "./dnd5e" */
import { t } from "../../foundry.mjs";
import { SheetError } from "../../sheet-errors.mjs";
import { continued, isRepeatable } from "./continuing.mjs";
import { casterOf, itemOf } from "./shapes.mjs";
import { isOwnSpell } from "./spellbooks.mjs";
import { indexesOf, isLimitedUse, isSlotTicked, setConsumption, slotLevel, spendsLimitedUse } from "./usage.mjs";
import { methodOf } from "./versions.mjs";

/**
 * With an `intent`, the daemon books the use. `otherLevel` is that of a cast that dnd5e pays for and that can be continued.
 * @typedef {{intent?: Intent, earlier?: EarlierCast, otherLevel?: number}} SpellUse
 */

/** Midi-QOL's "roll as" casts a temporary copy of an item, which is paid for as her own spell of that kind. @param {Item} item */
function ownSpellLike({ actor, identifier, name }) {
  const own = actor.itemTypes.spell.find((each) => isOwnSpell(each) && each.identifier === identifier);
  if (!own) throw new SheetError(t("Dnd5e.NotOnSheet", { name }));
  return own;
}

/**
 * A spell that a feat or a species grants has a "free casting" activity, which spends a limited use and then plays
 * another of the spell's activities.
 * @param {Activity} activity The one that is played. @param {Usage} usage @returns {SpellUse}
 */
function planFreeCasting(activity, { cause, scaling }) {
  const { item, consumption } = activity;
  const payer = activity.getLinkedActivity(cause?.activity);
  if (!payer || !consumption.spellSlot || !payer.consumption.targets.some(isLimitedUse)) return {};
  const isPaid = indexesOf(payer, cause?.resources).some((index) => isLimitedUse(payer.consumption.targets[index]));
  if (!isPaid && !game.user.isGM) throw new SheetError(t("Dnd5e.NotFree", { name: item.name }));
  return isRepeatable(item) ? { otherLevel: item.system.level + (scaling || 0) } : {};
}

/** Works out who pays, and takes a slot that mana replaces out of `usage`. Throws `SheetError`. @param {Activity} activity @param {Usage} usage @returns {SpellUse} */
export function planSpell(activity, usage) {
  const { item, consumption, requiresSpellSlot } = activity;
  const { name, system } = item;
  if (!isOwnSpell(item)) return {};
  if (usage.cause) return planFreeCasting(activity, usage);
  const earlier = continued(activity, usage);
  if (earlier) {
    setConsumption(usage, { spellSlot: false });
    const title = activity.name && Number(system.activities?.size) > 1 ? `${name}: ${activity.name}` : name;
    // She may still choose a new cast in place of one that the GM amended to a success.
    const fields = { use: activity.id, metamagic: earlier.level - system.level || undefined };
    return { earlier, intent: earlier.id ? { type: "cast", item: item.id, name: title, ...fields } : undefined };
  }
  if (!consumption.spellSlot) return {};

  const own = itemOf(casterOf(item.actor), item.id);
  const isSlotSpell = methodOf(item) === "spell";
  if (system.level === 0) return isSlotSpell && own ? { intent: { type: "cast", item: own.id, name } } : {};
  if (!requiresSpellSlot) return {};

  const isTicked = isSlotTicked(usage);
  const slot = usage.spell?.slot;
  const level = slotLevel(slot) || system.level + (usage.scaling || 0);
  const isOtherSlot = slot ? !slotLevel(slot) : !isSlotSpell;
  if (isTicked ? isOtherSlot : spendsLimitedUse(activity, usage))
    return own && isRepeatable(item) ? { otherLevel: level } : {};
  if (!isTicked) {
    const isRitual = system.properties.has("ritual") && level === system.level;
    // A temporary item that consumes nothing is how modules roll a spell's later effects.
    if (isRitual || !own || (isOtherSlot && !isSlotSpell)) return {};
    if (!game.user.isGM) throw new SheetError(t("Dnd5e.NotFree", { name }));
  }
  const paid = own ?? ownSpellLike(item);
  setConsumption(usage, { spellSlot: false });
  const metamagic = level - paid.system.level || undefined;
  return { intent: { type: "cast", item: paid.id, name, use: activity.id, metamagic, free: !isTicked || undefined } };
}
