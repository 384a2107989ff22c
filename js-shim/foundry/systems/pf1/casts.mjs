// Steps into pf1's use of an item: after the player's last chance to cancel, and before any dice.
// Modules and script calls can still reject the use after its dice. The cast is then taken back.
/** @import { Intent, Verdict } from "../../adapter" */
/** @import { ActionUse, Item, UseNote, UseOptions } from "./types" */
import { isManaged } from "../../casters.mjs";
import { perform } from "../../casting.mjs";
import { MODULE, on, wrap } from "../../foundry.mjs";
import { owe, takeBack } from "../../owed.mjs";
import { modeFor } from "../../privacy.mjs";
import { runningOf } from "../../running.mjs";
import { spellId } from "../../spell-ids.mjs";
import { ownTerm } from "../shared.mjs";
import { isStillHeld } from "../third-edition/cards.mjs";
import { useMagicItem } from "../third-edition/magic-item-use.mjs";
import { givenBy } from "../third-edition/magic-items.mjs";
import { isFollowUp, whenRunning } from "../third-edition/repeats.mjs";
import { counterOf, factsOf, requestType } from "./items.mjs";

/** The penalty of each spell with no action whose card is being made. @type {WeakMap<Item, number>} */
const plainCards = new WeakMap();

/** @param {ActionUse} use */
const noteOf = (use) => use.shared.useOptions?.[MODULE];

/** @param {Item} item @param {UseNote} note @param {string | undefined} rollMode @returns {Intent} */
const intentFor = (item, { type, magicItem }, rollMode) => ({
  type: String(type),
  item: item.id,
  name: item.name,
  mode: modeFor(item.actor, rollMode),
  ...(magicItem && { details: { magicItem } }),
});

/** @param {Item} item */
export const useMagic = (item) =>
  useMagicItem(item, {
    spells: item.actor.itemTypes.spell.filter((spell) => requestType(spell) === "cast" && counterOf(spell)),
    isSpent: ({ charges, maxCharges = 0 }) => charges < maxCharges,
    cast: (spell) => spell.use({ options: { [MODULE]: { type: "cast", magicItem: item.id } } }),
  });

/** A spell with no action skips all of pf1's steps and hooks. @param {Item} item @param {UseNote} note @param {UseOptions} options @param {Function} use */
async function useWithoutAction(item, note, options, use) {
  // pf1 is about to refuse this one, so it gets no card.
  if (note.type !== "cast" && item.charges < (options.cost ?? item.getDefaultChargeCost())) return use(options);
  note.verdict = await perform(item.actor, intentFor(item, note, options.rollMode));
  if (!note.verdict.works) return undefined;
  plainCards.set(item, note.verdict.penalty);
  const using = use({ ...options, rollMode: `${note.verdict.mode}roll` }).finally(() => plainCards.delete(item));
  const shared = /** @type {{reject?: boolean} | undefined} */ (await using);
  note.hasHappened = Boolean(shared && !shared.reject);
  return shared;
}

/** @this {Item} @param {Function} wrapped @param {UseOptions} [given] */
async function useItem(wrapped, given = {}) {
  const { actor } = this;
  if (!actor?.isOwner || !isManaged(actor)) return wrapped(given);
  if (givenBy(this) && !given.options?.[MODULE]) return useMagic(this);
  /** A module may pass the same options again, so each use gets a note of its own. @type {UseNote} */
  const note = { type: requestType(this), ...given.options?.[MODULE], verdict: undefined, hasHappened: false };
  if (!note.type && note.penalty === undefined) return wrapped(given);

  // With no cost, pf1 neither refuses an unprepared spell nor spends a slot: only entries do that.
  const isOursToSpend = requestType(this) === "cast" || (requestType(this) && counterOf(this));
  const options = { ...given, ...(isOursToSpend && { cost: 0 }), options: { ...given.options, [MODULE]: note } };
  try {
    return await (this.hasAction ? wrapped(options) : useWithoutAction(this, note, options, wrapped));
  } finally {
    if (note.verdict?.works && !note.hasHappened) await takeBack(actor, note.verdict.id);
  }
}

/** What the clicked action is, if its spell is running. @param {ActionUse} use @param {UseNote} note */
function choiceFor({ item, action }, { magicItem }) {
  const facts = factsOf(item);
  return whenRunning(facts, magicItem ? undefined : facts.actions.find(({ id }) => id === action.id));
}

/** The daemon does not know which spell-like abilities are running. A follow-up is free once a use was spent. @param {ActionUse} use */
function continuesAbility({ item, action }) {
  const facts = factsOf(item);
  const clicked = facts.actions.find(({ id }) => id === action.id);
  const wasUsed = item.system.atWill || item.charges < Number(item.maxCharges);
  return item.type === "spell" && wasUsed && clicked && isFollowUp(facts, clicked);
}

/** @param {ActionUse} use @param {UseNote} note @returns {Promise<Verdict | undefined>} Undefined if there is nothing to book. */
async function payFor(use, note) {
  const { actor, item, action, shared } = use;
  const held = note.heldSpell && actor.items.get(note.heldSpell);
  if (held) {
    const intent = intentFor(held, note, shared.rollMode);
    if (!isStillHeld(held)) return { works: false, penalty: 0, mode: "gm", id: "" };
    return perform(actor, intent, { whenRunning: () => "continue" });
  }
  if (!note.type || (note.type === "use_ability" && continuesAbility(use))) return undefined;
  const intent = intentFor(item, note, shared.rollMode);
  if (note.type !== "cast") return perform(actor, intent);
  // A prepared spell's metamagic is already in its level. Others add theirs in the attack dialog.
  const added = item.spellbook?.spontaneous ? shared.rollData.sl - item.spellLevel : 0;
  const cast = { ...intent, use: action.id, metamagic: added > 0 ? added : undefined };
  return perform(actor, cast, { whenRunning: choiceFor(use, note) });
}

/** @this {ActionUse} @param {Function} wrapped @param {unknown[]} args */
async function rollAttacks(wrapped, ...args) {
  const note = noteOf(this);
  if (!note) return wrapped(...args);
  if (!note.mode) {
    note.verdict = await payFor(this, note);
    note.mode = note.verdict?.mode ?? modeFor(this.actor, this.shared.rollMode);
    note.penalty = note.verdict?.penalty ?? note.penalty ?? 0;
    this.shared.rollMode = `${note.mode}roll`;
    this.shared.attackBonus.push(...ownTerm(this.actor, note.penalty));
  }
  return note.verdict?.works === false ? undefined : wrapped(...args);
}

/** pf1 is past all that can reject the use. It fires one or both of the hooks that lead here. @param {ActionUse} use */
function noteHappened(use) {
  const note = noteOf(use);
  if (!note || note.hasHappened) return;
  note.hasHappened = true;
  const { actor, item, action, shared } = use;
  const cast = { uuid: actor.uuid, item: item.id, penalty: note.penalty ?? 0 };
  if (shared.chatData) shared.chatData[`flags.${MODULE}.cast`] = cast;
  // A module that replaces pf1's steps may have gone round `rollAttacks`. The spell went on, but is not free.
  if (note.mode || !note.type || note.heldSpell) return;
  const running = note.type === "cast" && runningOf(actor, spellId(item));
  if (running && choiceFor(use, note)(running) === "continue") return;
  owe(actor, { ...intentFor(item, note, shared.rollMode), ...(note.type === "cast" && { use: action.id }) });
}

export function interceptCasts() {
  // In this order: if the first is missing, no use is made free.
  wrap("pf1.actionUse.ActionUse.prototype.generateChatAttacks", rollAttacks);
  wrap("pf1.documents.item.ItemPF.prototype.use", useItem);
  on("pf1PreActionUse", (/** @type {ActionUse} */ use) => noteOf(use)?.verdict?.works !== false);
  on("pf1PreDisplayActionUse", noteHappened);
  on("pf1PostActionUse", noteHappened);
  on("pf1DisplayCard", (/** @type {Item} */ item, /** @type {{chatData: Fields}} */ { chatData }) => {
    const cast = { uuid: item.actor?.uuid, item: item.id, penalty: plainCards.get(item) };
    if (plainCards.has(item)) foundry.utils.setProperty(chatData, `flags.${MODULE}.cast`, cast);
  });
}
