// What the adapters of d20 systems have in common.
/** @import { Change } from "../../core/protocol" */
import { flag, t } from "../foundry.mjs";
import { need } from "../sheet-errors.mjs";
import { adapter } from "../system.mjs";

export const ABILITIES = /** @type {const} */ (["str", "dex", "con", "int", "wis", "cha"]);
/** @type {Record<string, number>} By the unit of a duration. */
export const SECONDS = { round: 6, min: 60, minute: 60, hour: 3600, day: 86400 };

/** A module's further abilities, such as Sanity, are left out. @param {string | undefined} id */
export const abilityOf = (id) => ABILITIES.find((known) => known === id);

/** @param {{id: string}} condition */
export const isStatusEffect = ({ id }) => Object.values(CONFIG.statusEffects).some((status) => status.id === id);

/** @param {object} object @param {string} path */
export const number = (object, path) => need(foundry.utils.getProperty(object, path), path);

/**
 * An entry's changes to hit points, as an update of the actor.
 * @param {string} path @param {{value: number, max: number, temp?: number}} health @param {Change[]} changes
 */
export function healthUpdate(path, { value, max, temp }, changes) {
  /** @type {Record<string, number>} */
  const update = {};
  for (const { resource, amount } of changes) {
    if (resource === "hp") update[`${path}.value`] = Math.min(value + amount, Math.max(value, max));
    if (resource === "temp_hp") update[`${path}.temp`] = Math.max(0, (Number(temp) || 0) + amount);
  }
  return update;
}

/** The general penalty as a term of a formula, for a roll that no buff or effect reaches. @param {number} penalty */
export const deficitTerm = (penalty) => `${penalty}[${t("Status.deficit")}]`;

/** What the penalty on the sheet does not already take. @param {ActorDoc} actor @param {number} penalty All that the spell's rolls take. */
export const ownPenalty = (actor, penalty) => Math.min(0, penalty - (adapter.penalty?.on(actor) ?? 0)) || 0;

/** The same, as terms for a formula. @param {ActorDoc} actor @param {number} penalty */
export const ownTerm = (actor, penalty) =>
  ownPenalty(actor, penalty) ? [`${ownPenalty(actor, penalty)}[${t("Overdrawn")}]`] : [];

/** The `cast` flag of a system's card (`uuid`, `item`, `penalty`), if its author could have made that cast. @param {MessageDoc | undefined} message @param {ActorDoc | null | undefined} actor */
export function castOn(message, actor) {
  const cast = flag(message, "cast");
  return actor && cast?.uuid === actor.uuid && message?.author && actor.testUserPermission(message.author, "OWNER")
    ? cast
    : undefined;
}
