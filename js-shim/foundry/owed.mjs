// Requests that wait on their actor until the acting tab books them. Each is called a debt.
/** @import { Intent, RunningSpell } from "./adapter" */
import { randomId } from "../core/connection.mjs";
import { flag, MODULE, setting } from "./foundry.mjs";
import { modeFor } from "./privacy.mjs";
import { casterOf } from "./system.mjs";

/**
 * @typedef {object} Debt
 * @property {string} uuid Unlinked tokens inherit their base actor's flags, so each debt names whose it is.
 * @property {number} order
 * @property {Intent} intent
 * @property {string} [by] The user's name.
 * @property {boolean} [cancelled] The caster stopped waiting. If the request was booked after all, it is undone.
 * @property {string} [takesBack] The nonce of an earlier request, which is to be undone.
 * @property {string} [spends] The prepared copy that a late cast uses up, as JSON of its book, id and level.
 * @property {RunningSpell} [starts] The spell that a late cast leaves running.
 */

/** Requests that need no dice and no decision first, and so can be booked later. */
export const CAN_WAIT = ["cast", "use_ability", "regain", "continue_spell", "rest"];

/** An owner writes it, and one that threw would stop the whole table. @param {Debt} debt */
const isSound = ({ order, intent, by, takesBack }) =>
  intent && [order, by, takesBack, intent.type, intent.name, intent.mode].every((it) => Object(it) !== it);

/** Each nonce with its debt, oldest first. @param {ActorDoc} actor @param {string} uuid @returns {[string, Debt][]} */
export function debtsOf(actor, uuid = actor.uuid) {
  return Object.entries(flag(actor, "owed") ?? {})
    .filter(([, debt]) => debt?.uuid === uuid && isSound(debt))
    .sort(([, a], [, b]) => a.order - b.order);
}

/** The debts that will be booked: not those that were cancelled or taken back. @param {ActorDoc} actor */
export function openDebtsOf(actor) {
  const debts = debtsOf(actor);
  const takenBack = debts.map(([, { takesBack }]) => takesBack);
  return debts.filter(([nonce, debt]) => !debt.cancelled && !debt.takesBack && !takenBack.includes(nonce));
}

/** The open debts since the last long rest among them, and whether there is such a rest. @param {ActorDoc} actor */
export function debtsSinceRest(actor) {
  const debts = openDebtsOf(actor).map(([, debt]) => debt);
  const last = debts.findLastIndex(({ intent }) => intent.type === "rest" && !intent.length && !intent.hours);
  return { debts: debts.slice(last + 1), hasRested: last >= 0 };
}

/** The last order given in this browser, since a debt is on the actor only once the server has answered. */
let lastOrder = 0;

/** @param {ActorDoc} actor @param {Intent} intent @param {Partial<Debt> & {nonce?: string}} [options] */
export function owe(actor, intent, { nonce = randomId(), ...more } = {}) {
  const caster = casterOf(actor);
  lastOrder = Math.max(lastOrder, debtsOf(caster).at(-1)?.[1].order ?? 0) + 1;
  const debt = { uuid: caster.uuid, order: lastOrder, by: game.user.name, ...more };
  const mode = modeFor(caster, intent.mode);
  const made = { at: Date.now(), after: setting("cursor").seq ?? 0 };
  return caster.update({ [`flags.${MODULE}.owed.${nonce}`]: { ...debt, intent: { ...intent, mode, made } } });
}

/**
 * Nobody waits for a rest's answer, so it is always a debt. It is private only if her token is hidden.
 * @param {ActorDoc} actor @param {{length?: "short", hours?: number}} [duration] Default: a long rest.
 */
export const rest = (actor, duration) => owe(actor, { type: "rest", mode: "public", ...duration });

/** Undoes a cast that the game system or a module rejected after it was paid for. @param {ActorDoc} actor @param {string} id Its verdict's. */
export const takeBack = (actor, id) => owe(actor, { type: "undo" }, { takesBack: id });
