// The daemon's id for each actor. It stays the same in a copy of the world, and when an unlinked token is moved.
import { actorAt, actors, MODULE, scenes, setting } from "./foundry.mjs";

/** The rehearsal's throwaway actor always has this document id, so that one that was left behind can be found. */
export const REHEARSAL_ACTOR = "spellbridgeTrial";
/** Recaps leave out the caster with this id. */
export const REHEARSAL_CASTER = "rehearsal:caster";

/** @param {ActorDoc} actor */
export const isRehearsal = (actor) => actor.id === REHEARSAL_ACTOR;

/** The id of the world that was first paired, which its copies keep. */
export const idPrefix = () => `${setting("pairing").prefix ?? game.world.id}:`;

/** Unlinked tokens share their actor's `id`, so casters go by uuid. @param {string} uuid */
export const casterIdAt = (uuid) => setting("moved")[uuid] ?? idPrefix() + uuid;

/** @param {ActorDoc} actor */
export const casterId = (actor) => (isRehearsal(actor) ? REHEARSAL_CASTER : casterIdAt(actor.uuid));

/** False for a caster made in the console or in another world. @param {string} id */
export const isOfThisWorld = (id) => id === REHEARSAL_CASTER || id.startsWith(idPrefix());

/** @param {string} id */
export function actorOf(id) {
  if (id === REHEARSAL_CASTER) return actors().get(REHEARSAL_ACTOR);
  const [movedTo] = Object.entries(setting("moved")).find(([, each]) => each === id) ?? [];
  const actor = actorAt(movedTo ?? id.slice(idPrefix().length));
  return actor && casterId(actor) === id ? actor : undefined;
}

/** With the caster's id in it, nobody can reach another's entry by its id. @param {ActorDoc | undefined} actor @param {string} nonce */
export const requestId = (actor, nonce) => `${actor ? casterId(actor) : "table"}:${nonce}`;

/**
 * By default those that this module has written to, since Foundry prepares a token's actor only when asked for it.
 * @param {(token: TokenDoc) => unknown} isWanted
 * @returns {ActorDoc[]}
 */
export function unlinkedActors(isWanted = (token) => token._source.delta?.flags?.[MODULE]) {
  const tokens = scenes().contents.flatMap((scene) => scene.tokens.contents);
  return tokens.flatMap((token) => (!token.actorLink && isWanted(token) && token.actor ? token.actor : []));
}
