// The adapter of the world's game system, once `systems/load.mjs` has installed it.
/** @import { Adapter } from "./adapter" */

/** @type {Adapter} */
export let adapter;
/** Why the system casts by its own rules: there is no adapter, or it may only rehearse. @type {string | undefined} */
export let systemProblem;

/** @param {Adapter} installed */
export function setAdapter(installed) {
  adapter = installed;
}

/** @param {string | undefined} problem */
export function setSystemProblem(problem) {
  systemProblem = problem;
}

/** The caster that this actor is a shape of, or else the actor itself. @param {ActorDoc} actor */
export const casterOf = (actor) => adapter?.shapes?.casterOf(actor) ?? actor;

/** The shape that the caster is in now. @param {ActorDoc} caster */
export const shapeOf = (caster) => adapter?.shapes?.current(caster) ?? caster;

/** The caster and all her copies. @param {ActorDoc} caster */
export const allShapesOf = (caster) => [caster, ...(adapter?.shapes?.copies(caster) ?? [])];
