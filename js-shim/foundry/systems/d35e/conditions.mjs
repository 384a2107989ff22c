// Fatigued, exhausted and sickened, as D35E's own conditions. It applies exhaustion in place of fatigue by itself.
/** @import { Conditions } from "../../adapter" */
/** @import { Actor } from "./types" */
import { MODULE, on } from "../../foundry.mjs";
import { isStatusEffect } from "../shared.mjs";

/** @type {Conditions<Actor>} */
export const conditions = {
  knows: isStatusEffect,
  level: (actor, id) => Number(Boolean(actor.system.attributes.conditions[id])),
  update: (_actor, id, level, { secret }) => ({
    [`system.attributes.conditions.${id}`]: level > 0,
    [`flags.${MODULE}.secretConditions.${id}`]: level > 0 && secret,
  }),
};

/** D35E makes an effect for each condition only to draw its icon, so a secret one goes without. */
export function hideSecretConditions() {
  on("preCreateActiveEffect", (/** @type {EffectDoc} */ { parent, statuses }) => {
    const secrets = /** @type {Record<string, boolean> | undefined} */ (parent?.flags[MODULE]?.secretConditions);
    return ![...statuses].some((id) => secrets?.[id] && conditions.level(/** @type {Actor} */ (parent), id));
  });
}
