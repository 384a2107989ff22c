// Which actors Spellbridge runs, and what every browser knows of them.
/** @import { Standing } from "../core/protocol" */
/** @import { RunningSpell } from "./adapter" */
import { isRehearsal } from "./caster-ids.mjs";
import { jsonFlag, setting } from "./foundry.mjs";
import { isPaired } from "./pairing.mjs";
import { adapter, casterOf, systemProblem } from "./system.mjs";

/**
 * `rests` has "short" and "hours" where the rules give her anything for those.
 * `spent` lists the prepared spells that are used up where the sheet cannot count them, as JSON of book, id and level.
 * @typedef {Partial<Pick<Standing, "penalty" | "pools" | "statuses" | "lasting" | "pending" | "public">>
 *   & {uuid: string, running?: RunningSpell[], spent?: string[], rests?: string[]}} SavedStanding
 */

/** The id of the one buff or effect that carries the general penalty. */
export const PENALTY_ID = "spellbridgeDebt0";

/** Token statuses for what sheets do not track, by their name in a request's `situation`, with their icons. */
export const HINDRANCES = { antimagic: "cancel", silenced: "sound-off", gagged: "silenced", bound: "net" };

/** The table's preset and its rules of preparation, as the acting tab last saw them. */
export const tableRules = () => setting("rules");

/** @param {ActorDoc} actor */
export const nameOf = (actor) => actor.token?.name ?? actor.name;

/** @param {ActorDoc} actor */
export const isInParty = (actor) => actor.hasPlayerOwner || actor.type === "character";

/** An unlinked token is left out with its base actor. @param {ActorDoc} actor */
export const isLeftOut = ({ uuid, id }) => setting("leftOut").some((each) => each === uuid || each === `Actor.${id}`);

/** Until a world is first paired, its system casts by its own rules. @param {ActorDoc | null | undefined} actor */
export function isManaged(actor) {
  if (!adapter || !actor?.id || actor.pack || !isPaired()) return false;
  const isWanted = !systemProblem && !isLeftOut(actor) && (setting("npcs") || isInParty(actor));
  return (isWanted || isRehearsal(actor)) && adapter.isCaster(actor);
}

/**
 * The standing last written to the actor. It holds the actor's uuid, since an unlinked token inherits its base actor's.
 * @param {ActorDoc | null | undefined} actor
 * @returns {SavedStanding | undefined}
 */
export function standingOf(actor) {
  if (!actor) return undefined;
  const caster = casterOf(actor);
  const standing = /** @type {SavedStanding} */ (jsonFlag(caster, "standing"));
  const { pools, statuses, lasting, pending, running, public: shown } = standing;
  // An owner can rewrite it, and nothing that she writes may make another browser throw.
  const isList = (/** @type {unknown} */ list = []) =>
    Array.isArray(list) && list.every((item) => Object(item) === item);
  const isSound = [pools, statuses, lasting, pending, running, shown?.pools].every(isList);
  return isSound && standing.uuid === caster.uuid ? standing : undefined;
}

/** The standing without what this user may not know: only the GM and her owners see a caster's secrets. @param {ActorDoc | null | undefined} actor */
export function visibleStandingOf(actor) {
  const standing = standingOf(actor);
  if (!standing || actor?.isOwner) return standing;
  /** @template {{secret?: boolean}} T @param {T[]} [list] */
  const open = (list) => list?.filter(({ secret }) => !secret);
  const { uuid, penalty, pools, statuses, lasting, pending } = standing;
  const lists = { statuses: open(statuses), lasting: open(lasting), pending: open(pending) };
  return /** @type {SavedStanding} */ ({ uuid, penalty, pools, ...lists, ...standing.public });
}
