// Polymorph and Wild Shape. dnd5e copies a linked actor, and rewrites an unlinked token's actor in place.
/** @import { Spellbook } from "../../../core/protocol" */
/** @import { Actor } from "./dnd5e" */
import { isManaged } from "../../casters.mjs";
import { actors, flag, MODULE, on } from "../../foundry.mjs";
import { readBooks } from "./spellbooks.mjs";

const worldActors = () => /** @type {DocCollection<Actor>} */ (actors());

/**
 * A player who reverts cannot delete her copy, which then loses `isPolymorphed` but keeps `originalActor`.
 * @param {Actor} actor
 */
export const casterOf = (actor) => (!actor.isToken && worldActors().get(actor.flags.dnd5e?.originalActor)) || actor;

/** @param {Actor} caster */
export const copies = (caster) =>
  caster.isToken
    ? []
    : worldActors().filter((each) => each !== caster && each.flags.dnd5e?.originalActor === caster.id);

/** @param {Actor} actor */
const hasToken = (actor) => actor.getDependentTokens({ linked: true }).length > 0;

/** A shape taken from another shape has more actors behind it. @param {Actor} copy */
const depth = (copy) => copy.flags.dnd5e?.previousActorIds?.length ?? 0;

/** A copy with no token has been abandoned, if the original has one. @param {Actor} caster */
export function current(caster) {
  const active = copies(caster).filter((copy) => copy.flags.dnd5e?.isPolymorphed);
  const placed = active.filter(hasToken);
  const candidates = placed.length || hasToken(caster) ? placed : active;
  return candidates.sort((a, b) => depth(a) - depth(b)).at(-1) ?? caster;
}

/** The spellbooks that an unlinked token had before it was transformed, while it is. @param {Actor} actor @returns {Spellbook[] | undefined} */
export function booksBeforeShape({ token }) {
  const books = token?.flags.dnd5e?.previousActorData && flag(token, "books");
  return Array.isArray(books) ? books : undefined;
}

/** Most shapes have no classes, and a token that lost its slots would lose its pool and its penalty with them. */
export function keepBooksOfTokens() {
  on("preUpdateToken", (/** @type {TokenDoc} */ token, /** @type {Fields} */ changes) => {
    const actor = /** @type {Actor | null} */ (token.actor);
    if (!actor || !foundry.utils.getProperty(changes, "flags.dnd5e.previousActorData") || !isManaged(actor)) return;
    foundry.utils.setProperty(changes, `flags.${MODULE}.books`, booksBeforeShape(actor) ?? readBooks(actor));
  });
}

/** Her own item, or else one that only a shape of hers has. @param {Actor} caster @param {string} [id] */
export const itemOf = (caster, id) => [caster, ...copies(caster)].map(({ items }) => items.get(id)).find(Boolean);
