/** The release to imitate. A test chooses another than 5.3.3 with the world setting `standin.systemVersion`. */

const chosen = game.collections.get("Setting").find(({ key }) => key === "standin.systemVersion");

export const version = chosen ? JSON.parse(chosen.value) : "5.3.3";
export const isVersion6 = parseInt(version, 10) >= 6;
/** Where a card records what was consumed, and where a roll names its card. */
export const DELTAS = /^5\.[012]\./.test(version) ? "flags.dnd5e.use.consumed" : "system.deltas";
export const ORIGIN = isVersion6 ? "system.origin" : "flags.dnd5e.originatingMessage";

/** @param {string} kind An attack's, such as `rsak`, or `save`, `check` or `skill`. */
export function bonusPath(kind) {
  if (kind.endsWith("ak")) return isVersion6 ? `system.rolls.attack.${kind}.bonus` : `system.bonuses.${kind}.attack`;
  return isVersion6 ? `system.rolls.ability.${kind}.bonus` : `system.bonuses.abilities.${kind}`;
}
