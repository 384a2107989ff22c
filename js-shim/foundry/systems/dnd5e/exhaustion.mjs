// Levels of exhaustion as dnd5e's own, which it then takes off rolls by the world's edition of the rules.
/** @import { Conditions } from "../../adapter" */
/** @import { Actor } from "./dnd5e" */
import { standingOf } from "../../casters.mjs";
import { flag, MODULE } from "../../foundry.mjs";
import { isVersion6 } from "./versions.mjs";

const EXHAUSTION = "system.attributes.exhaustion";

/**
 * The prepared figure comes from an effect that dnd5e writes a moment after the stored one, so version 5 goes by the
 * stored one. Version 6 also changes the effect alone, from a token's buttons.
 * @param {Actor} actor
 */
const levelOf = (actor) => (isVersion6() ? actor : actor._source).system.attributes.exhaustion;

/** @type {Conditions<Actor>} */
export const conditions = {
  knows: ({ id }) => id === "exhaustion",
  level: levelOf,
  update(actor, _id, level, { secret }) {
    // Taking away an icon that players have seen would tell them as much as adding one.
    const isHidden = secret && Boolean(!levelOf(actor) || flag(actor, "secretExhaustion"));
    return { [EXHAUSTION]: level, [`flags.${MODULE}.secretExhaustion`]: isHidden };
  },
  highest: { exhaustion: 6 },
};

/**
 * While she has levels from Spellbridge, the house rule says what a rest removes, and dnd5e must not remove one as well.
 * @param {Actor} actor @param {{updateData: Fields}} result
 */
export function leaveExhaustionToTheRule(actor, { updateData }) {
  if (!standingOf(actor)?.statuses?.some(({ id }) => id === "exhaustion")) return;
  const attributes = foundry.utils.getProperty(updateData, "system.attributes");
  if (attributes) Reflect.deleteProperty(attributes, "exhaustion");
  delete updateData[EXHAUSTION];
}
