// Conditions as the game system's own token statuses, where it has one with the same id.
/** @import { Conditions } from "../../adapter" */
import { ours } from "../../foundry.mjs";

/** @type {Conditions<ActorDoc>} */
export const conditions = {
  // A status has no levels, and everyone sees its icon. The list of statuses may be an array or a plain object.
  knows: ({ id, level, secret }) =>
    level == null && !secret && Object.values(CONFIG.statusEffects).some((each) => each.id === id),
  level: (actor, id) => Number(actor.statuses.has(id)),
  set(actor, id, level) {
    // Switching a status off deletes every effect that has it. Ours is the oldest, since we give only what she lacks.
    const [oldest, another] = actor.effects.filter(({ statuses }) => statuses.has(id));
    return another && !level ? oldest.delete(ours()) : actor.toggleStatusEffect(id, { active: level > 0 });
  },
};
