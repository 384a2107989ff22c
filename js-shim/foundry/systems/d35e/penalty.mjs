// The penalty buff, and seeing that it counts: D35E stores its totals, and works them out only as it updates an actor.
/** @import { Status } from "../../../core/protocol" */
/** @import { Actor, CheckOptions } from "./types" */
import { PENALTY_ID } from "../../casters.mjs";
import { MODULE, on, wrap } from "../../foundry.mjs";
import { deficitTerm } from "../shared.mjs";
import { buffFields } from "../third-edition/sheet-updates.mjs";

// `skills` covers Concentration. Nothing but their own targets covers initiative and grapple.
const TARGETS = [
  ["savingThrows", "allSavingThrows"],
  ["attack", "attack"],
  ["skills", "skills"],
  ["abilityChecks", "allChecks"],
  ["misc", "init"],
  ["misc", "cmb"],
];

/** What Spellbridge had given each actor when this tab last worked out her totals. @type {WeakMap<Actor, string>} */
const workedOutHere = new WeakMap();

/** @param {number} penalty @param {Status} status */
export const buff = (penalty, status) => ({
  type: "buff",
  system: {
    ...buffFields(status),
    buffType: "temp",
    changes: TARGETS.map((target) => [String(penalty), ...target, "untyped"]),
  },
});

/** What the stored totals include. It lags behind the buff until D35E's own second write. @param {Actor} actor */
export const penaltyOn = (actor) => Number(actor.flags[MODULE]?.counted) || 0;

/** The penalty and the conditions, as one value to compare. @param {Actor} actor @param {number} penalty */
const givenTo = (actor, penalty) => `${penalty} ${actor.flags[MODULE]?.conditions}`;

/** The figure is stored in the same write as the totals, so the two always agree. @param {Actor} actor @param {Fields} changes @param {Fields} options */
function noteCounted(actor, changes, { updateChanges, recursive }) {
  if (updateChanges === false || recursive === false) return;
  const { active, changes: rows = [] } = actor.items.get(PENALTY_ID)?.system ?? {};
  const penalty = (active && Number(rows.find((row) => row[2] === "allSavingThrows")?.[0])) || 0;
  workedOutHere.set(actor, givenTo(actor, penalty));
  if (penalty !== penaltyOn(actor)) foundry.utils.setProperty(changes, `flags.${MODULE}.counted`, penalty);
}

/**
 * Saves and skills are rolled from terms that each tab keeps for itself, so a player's would miss the GM's change.
 * @this {Actor} @param {Function} wrapped @param {unknown[]} args
 */
async function rollFromFreshTerms(wrapped, ...args) {
  // A tab may have worked them out before this file was loaded.
  const { counted, conditions } = this.flags[MODULE] ?? {};
  const wasChanged = counted !== undefined || conditions !== undefined;
  if (wasChanged && workedOutHere.get(this) !== givenTo(this, penaltyOn(this))) await this.refresh();
  return wrapped(...args);
}

/** No buff reaches these two checks, and only their titles tell them apart. @param {Function} wrapped @param {CheckOptions} options */
function rollCheck(wrapped, options) {
  const isBare = ["CasterLevelCheck", "BAB"].some((key) => options.title === game.i18n.localize(`D35E.${key}`));
  const actor = /** @type {Actor | null} */ (isBare ? ChatMessage.getSpeakerActor(options.speaker) : null);
  const penalty = actor && penaltyOn(actor);
  return wrapped(penalty ? { ...options, parts: [...options.parts, deficitTerm(penalty)] } : options);
}

/** The penalty of the turning check that is being made. */
let turning = 0;

/** Its formula is fixed, and it is rolled before D35E first waits. @this {Actor} @param {Function} wrapped @param {unknown[]} args */
function turnUndead(wrapped, ...args) {
  turning = penaltyOn(this);
  try {
    return wrapped(...args);
  } finally {
    turning = 0;
  }
}

/** @this {Roll} @param {Function} wrapped @param {unknown[]} args */
function rollTurning(wrapped, ...args) {
  const SameClass = /** @type {typeof Roll} */ (this.constructor);
  return turning ? new SameClass(`${this.formula} + ${deficitTerm(turning)}`).evaluate() : wrapped(...args);
}

export function penaliseRolls() {
  on("preUpdateActor", noteCounted);
  wrap("game.D35E.ActorPF.prototype.rollSavingThrow", rollFromFreshTerms);
  wrap("game.D35E.ActorPF.prototype.rollSkill", rollFromFreshTerms);
  wrap("game.D35E.DicePF.d20Roll", rollCheck);
  wrap("game.D35E.ActorPF.prototype.rollTurnUndead", turnUndead);
  wrap("foundry.dice.Roll.prototype.roll", rollTurning);
}
