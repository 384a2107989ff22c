// Steps into D35E's use of an item: after its dialog, and before any dice.
// A template is placed after the dice. If the player cancels it, the cast is taken back.
/** @import { Mode, Verdict } from "../../adapter" */
/** @import { Actor, Form, Item, ItemUse, RollArguments, RollAttack, UseOptions } from "./types" */
import { isManaged } from "../../casters.mjs";
import { perform } from "../../casting.mjs";
import { t, wrap } from "../../foundry.mjs";
import { takeBack } from "../../owed.mjs";
import { modeFor } from "../../privacy.mjs";
import { spellId } from "../../spell-ids.mjs";
import { ownPenalty } from "../shared.mjs";
import { isStillHeld } from "../third-edition/cards.mjs";
import { unstoredCopy } from "../third-edition/copies.mjs";
import { useMagicItem } from "../third-edition/magic-item-use.mjs";
import { givenBy } from "../third-edition/magic-items.mjs";
import { whenRunning } from "../third-edition/repeats.mjs";
import { bookOf, counterOf, factsOf, requestType } from "./items.mjs";
import { watched } from "./messages.mjs";

/**
 * What a click chose. `payer` is a spell whose use D35E counts, `magicItem` is the id of a bonded item, and
 * `verdict` is that of a cast which was booked before D35E's dialog.
 * @typedef {{mode?: Mode, discard?: string, payer?: Item, magicItem?: string, verdict?: Verdict}} Click
 */

/** The latest click on each item, since D35E does not hand it on. @type {WeakMap<Item, Click>} */
const clicks = new WeakMap();
/** The uses that deliver a held charge. @type {WeakMap<ItemUse, {spell: Item, penalty: number, mode: Mode}>} */
const deliveries = new WeakMap();

/** The spell behind each at-will copy that was used once. @type {WeakMap<Item, Item>} */
const originals = new WeakMap();

/** For the active GM, D35E conjures a spiritual weapon in place of its usual steps, and does not wait for that. @param {Item} item */
const isConjured = ({ system }) => system.actionType === "summonWeapon" && game.user.isActiveGM;

/** A wand's spell, or an improvised attack, is an item that is not on the sheet. @param {Item} item */
const isOnSheet = (item) => item.actor?.isOwner && item.actor.items.get(item.id) === item && isManaged(item.actor);

/** @param {Item} item */
const typeOf = (item) => isOnSheet(item) && requestType(item);

/** Whether entries do the spending, which D35E then must not. @param {Item} item */
const isOursToSpend = (item) => requestType(item) === "cast" || Boolean(counterOf(item));

/** @param {Item} item */
const isSpent = (item) => (item.type === "spell" || item.isCharged) && item.charges < item.chargeCost;

/** @param {Form} form @param {string} name @returns {HTMLInputElement | null | undefined} */
const fieldOf = (form, name) => (form instanceof HTMLElement ? form : form?.[0])?.querySelector(`[name="${name}"]`);

/** @param {Item} item @param {{mode: Mode, extra?: number}} chosen */
function payFor(item, { mode, extra }) {
  const { discard, magicItem } = clicks.get(item) ?? {};
  clicks.delete(item);
  const intent = { type: String(typeOf(item)), item: item.id, name: item.name, mode };
  if (intent.type !== "cast") return perform(item.actor, intent);
  const facts = factsOf(item);
  const choice = whenRunning(facts, discard || magicItem || isConjured(item) ? undefined : facts.actions[0]);
  return perform(item.actor, { ...intent, discard, extra, details: { magicItem } }, { whenRunning: choice });
}

/**
 * Lets D35E go on with a use that was booked, and takes the use back if it came to nothing.
 * @template T
 * @param {Item} item @param {Verdict} verdict @param {() => Promise<T>} step
 * @param {(result: T) => boolean} isDone Whether a step that posted nothing and placed nothing still counts.
 */
async function resumeUse({ actor, id }, { mode, penalty, id: entry }, step, isDone) {
  const watch = { mode, cast: { uuid: actor.uuid, item: id, penalty }, hasHappened: false };
  try {
    const result = await watched(actor, watch, step);
    watch.hasHappened ||= isDone(result);
    return { result, hasHappened: watch.hasHappened };
  } finally {
    if (!watch.hasHappened && entry) await takeBack(actor, entry);
  }
}

/**
 * D35E always checks and charges the spell that is used, but will cast another in its place. So an at-will copy
 * is used instead.
 * @param {Item} spell @param {UseOptions} options
 */
function useUncharged(spell, options) {
  const copy = unstoredCopy(spell, { "system.atWill": true, "system.linkedChargeItem.id": null });
  const using = copy.use({ ...options, replacementId: spell.id });
  originals.set(copy, spell);
  return using;
}

/** @param {Item} item */
export const useMagic = (item) =>
  useMagicItem(item, {
    spells: item.actor.itemTypes.spell.filter((spell) => requestType(spell) === "cast" && counterOf(spell)),
    isSpent: ({ charges, system }) => charges < Number(system.preparation.maxAmount),
    cast: (spell) => spell.use(/** @type {UseOptions} */ ({ magicItem: item.id })),
  });

/**
 * @this {Item}
 * @param {Function} wrapped
 * @param {UseOptions & {magicItem?: string}} given @param {Actor | null} actor
 */
async function useItem(wrapped, given = {}, actor = null, isFree = false) {
  // A module that takes over a use is handed the copy, and may use it later. That must not be free.
  const original = originals.get(this);
  if (original) return original.use(given);
  if (isOnSheet(this) && givenBy(this) && this.type !== "attack") return useMagic(this);
  const item = this.actor?.items.get(given.replacementId) ?? this;
  if (!typeOf(this) || !typeOf(item)) return wrapped(given, actor, isFree);
  const isOurs = isOursToSpend(this);
  // D35E will refuse this one, so nothing must be booked.
  if (!isOurs && isSpent(this)) return wrapped(given, actor, isFree);

  const mode = modeFor(this.actor, given.rollModeOverride ?? undefined);
  // The sheet's convert button uses the spell that is given up, and names the one that is cast.
  const isConverted = item !== this && counterOf(this) && !isSpent(this);
  // D35E charges a spell however its rolls end, so one that may be refused there is charged by `rollAttack`.
  const payer = !isOurs && this.type === "spell" && item.hasAction ? this : undefined;
  clicks.set(item, { mode, discard: isConverted ? spellId(this) : undefined, payer, magicItem: given.magicItem });
  const options = { ...given, rollModeOverride: `${mode}roll` };
  const use = () =>
    (isOurs || payer) && item.type === "spell"
      ? useUncharged(item, options)
      : wrapped(options, actor, isFree || isOurs);
  if (item.hasAction && !isConjured(item)) return use();

  const verdict = await payFor(item, { mode });
  if (!verdict.works) return undefined;
  clicks.set(item, { verdict });
  const resumed = resumeUse(item, verdict, use, () => isConjured(item) && Boolean(canvas?.scene));
  const { result, hasHappened } = await resumed.finally(() => clicks.delete(item));
  if (hasHappened) await payer?.addCharges(-1);
  return result;
}

/** @param {ItemUse} use @param {Form} form @returns {Promise<Verdict>} */
async function verdictFor(use, form) {
  const { item } = use;
  const delivery = deliveries.get(use);
  const mode = modeFor(item.actor, fieldOf(form, "rollMode")?.value || (delivery ?? clicks.get(item))?.mode);
  if (!delivery) {
    const { verdict } = clicks.get(item) ?? {};
    if (verdict) return verdict;
    // The dialog of a power has a slider for the points that augment it.
    const slider = item.type === "spell" && bookOf(item)?.usePowerPoints ? fieldOf(form, "use") : undefined;
    return payFor(item, { mode, extra: slider ? Number(slider.value) : undefined });
  }
  const { spell, penalty } = delivery;
  // The daemon does not know which abilities are running, so theirs is not booked.
  if (requestType(spell) !== "cast") return { works: true, penalty, mode, id: "" };
  if (!isStillHeld(spell)) return { works: false, penalty, mode, id: "" };
  const intent = { type: "cast", item: spell.id, name: spell.name, mode };
  return perform(spell.actor, intent, { whenRunning: () => "continue" });
}

/** @param {ItemUse} use @param {RollAttack} wrapped @param {RollArguments} args */
async function rollAttack(use, wrapped, [fullAttack, form, isTemporary, actor, rollData, isFree]) {
  const { item } = use;
  const isDelivery = deliveries.has(use);
  const payer = isDelivery ? undefined : clicks.get(item)?.payer;
  const verdict = await verdictFor(use, form);
  if (!verdict.works) return { rolled: false, rollData };

  // These figures were copied before the cast changed the penalty.
  rollData.attributes.attack = { ...actor.system.attributes.attack };
  const value = ownPenalty(actor, verdict.penalty);
  if (value) {
    rollData.featAttackBonusList = [...(rollData.featAttackBonusList ?? []), { value, sourceName: t("Overdrawn") }];
  }
  const skipCharge = isFree || (!isDelivery && isOursToSpend(item));
  const wantsTemplate = fieldOf(form, "measure-template")?.checked;
  const step = () => wrapped(fullAttack, form, isTemporary, actor, rollData, skipCharge);
  const { result, hasHappened } = await resumeUse(item, verdict, step, () => !wantsTemplate);
  if (hasHappened) await payer?.addCharges(-1);
  return result;
}

/**
 * Rolls a touch spell or a weapon with an earlier cast's penalty, and with no new cast.
 * @param {Item} item @param {{spell: Item, penalty: number, mode: Mode}} cast
 */
export function deliver(item, cast) {
  const use = new /** @type {new (item: Item) => ItemUse} */ (item.uses.constructor)(item);
  deliveries.set(use, cast);
  return use.useAttack({ rollModeOverride: `${cast.mode}roll` }, item.actor, item.type === "spell");
}

export function interceptCasts() {
  // No global names the class that rolls, so libWrapper cannot reach it. It comes first: without it, no use is made free.
  const classes = /** @type {{documentClasses: {spell: new (data: Fields) => Item}}} */ (
    /** @type {unknown} */ (CONFIG.Item)
  );
  const { uses } = new classes.documentClasses.spell({ name: "Spell", type: "spell" });
  const original = uses?.rollAttack;
  if (typeof original !== "function") throw new Error(t("Error.Method", { path: "ItemUse.rollAttack" }));
  /** @this {ItemUse} @param {RollArguments} args */
  Object.getPrototypeOf(uses).rollAttack = function (...args) {
    const wrapped = original.bind(this);
    return deliveries.has(this) || typeOf(this.item) ? rollAttack(this, wrapped, args) : wrapped(...args);
  };
  wrap("game.D35E.Item35E.prototype.use", useItem);
}
