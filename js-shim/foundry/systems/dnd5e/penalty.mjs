// The general penalty as an effect, and what an overdrawn spell's own later rolls take on top of it.
/** @import { Actor, Item, MessageConfig, RollConfig } from "./dnd5e" */
import { PENALTY_ID } from "../../casters.mjs";
import { flag, isFoundry14, MODULE, on } from "../../foundry.mjs";
import { deficitTerm, ownTerm } from "../shared.mjs";
import { castOfRoll, latestCastOf } from "./cast-terms.mjs";
import { abilityBonusPath, attackBonusPath } from "./versions.mjs";

const ATTACKS = /** @type {const} */ (["mwak", "rwak", "msak", "rsak"]);
const ADD = 2;
/** Later than any effect that overrides a bonus, which would wipe ours out. */
const PRIORITY = 100;

/**
 * `save` covers death and concentration saves. `check` covers skills, tools and initiative, so `skill` would count twice.
 * @param {number} penalty
 */
export function penaltyEffect(penalty) {
  const keys = [...ATTACKS.map(attackBonusPath), abilityBonusPath("save"), abilityBonusPath("check")];
  return { changes: keys.map((key) => ({ key, mode: ADD, value: String(penalty), priority: PRIORITY })) };
}

/** What the effect takes off rolls now. Its changes all hold one figure. @param {Actor} actor */
export function penaltyOn(actor) {
  const present = actor.effects.get(PENALTY_ID);
  return (present?.active && Number((isFoundry14() ? present.system : present).changes[0]?.value)) || 0;
}

/** @param {Pick<RollConfig, "rolls">} config @param {string[]} terms */
function addTerms({ rolls: [roll] }, terms) {
  roll.parts = [...(roll.parts ?? []), ...terms];
}

/** @param {RollConfig} config @param {unknown} _dialog @param {MessageConfig} message */
function onAttack(config, _dialog, message) {
  const activity = config.subject;
  if (!activity?.actor) return;
  const { actor, item, attack } = activity;
  // A flat attack ignores the actor's bonuses, and so the effect.
  if (attack?.flat && penaltyOn(actor)) addTerms(config, [deficitTerm(penaltyOn(actor))]);
  const cast = item.type === "spell" && castOfRoll(activity, config, message);
  if (cast) addTerms(config, ownTerm(actor, cast.penalty));
}

/** @param {Actor} _actor @param {Item} item @param {Fields} data The effect that will be created. */
function onBeginConcentrating(_actor, item, data) {
  const cast = item.type === "spell" && latestCastOf(item);
  if (cast) data[`flags.${MODULE}`] = { penalty: cast.penalty, secret: (cast.mode ?? "public") !== "public" };
}

/** @param {Pick<RollConfig, "rolls"> & {subject: Actor}} config */
function onConcentrationSave(config) {
  const penalties = [...config.subject.concentration.effects].map((each) => Number(flag(each, "penalty")) || 0);
  addTerms(config, ownTerm(config.subject, Math.min(0, ...penalties)));
}

export function penaliseRolls() {
  on("dnd5e.preRollAttack", onAttack);
  on("dnd5e.preBeginConcentrating", onBeginConcentrating);
  on("dnd5e.preRollConcentration", onConcentrationSave);
}
