// Fatigued, exhausted and sickened, as pf1's own conditions.
/** @import { Conditions } from "../../adapter" */
/** @import { Actor } from "./types" */
import { isStatusEffect } from "../shared.mjs";

/** @type {Conditions<Actor>} */
export const conditions = {
  knows: isStatusEffect,
  // Giving fatigue to an exhausted creature would end her exhaustion, so that counts as fatigue too.
  level: ({ statuses }, id) => Number(statuses.has(id) || (id === "fatigued" && statuses.has("exhausted"))),
  replaces: { exhausted: "fatigued" },

  async set(actor, id, level, { secret }) {
    if (!level) return actor.setConditions({ [id]: false });
    const flags = { pf1: { show: !secret } };
    const present = actor.effects.find(({ statuses }) => statuses.has(id));
    if (present) return present.update({ flags });
    if (!secret) return actor.setConditions({ [id]: true });
    // Given data for the effect, pf1 neither checks immunity nor removes the milder condition.
    if (actor.getConditionImmunities().has(id)) return undefined;
    return actor.setConditions({ ...(id === "exhausted" && { fatigued: false }), [id]: { flags } });
  },
};
