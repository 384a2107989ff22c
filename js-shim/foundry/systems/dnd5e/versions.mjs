// Where the releases of dnd5e keep things differently.
/** @import { Item } from "./dnd5e" */

/** @param {string} version */
const isAtLeast = (version) => !foundry.utils.isNewerVersion(version, game.system.version);

export const isVersion6 = () => isAtLeast("6.0.0");

/** Where a card records what its use consumed. */
export const deltasPath = () => (isAtLeast("5.3.0") ? "system.deltas" : "flags.dnd5e.use.consumed");

/** Where a roll's message names the card that it was rolled from. */
export const originPath = () => (isVersion6() ? "system.origin" : "flags.dnd5e.originatingMessage");

/** @param {"mwak" | "rwak" | "msak" | "rsak"} kind */
export const attackBonusPath = (kind) =>
  isVersion6() ? `system.rolls.attack.${kind}.bonus` : `system.bonuses.${kind}.attack`;

/** @param {"save" | "check"} kind */
export const abilityBonusPath = (kind) =>
  isVersion6() ? `system.rolls.ability.${kind}.bonus` : `system.bonuses.abilities.${kind}`;

/** `spell`, `pact`, `innate` and so on. Version 5.0 has a `preparation.mode` instead. @param {Item} item */
export const methodOf = ({ system }) => system.method ?? system.preparation?.mode?.replace(/prepared|always/, "spell");

/** The class that a spell belongs to. Before version 5.3 it was `sourceClass`. @param {Item} item */
export const classIdOf = ({ system }) => system.classIdentifier ?? system.sourceClass;
