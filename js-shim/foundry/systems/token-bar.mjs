// Offers the caster's pool as the token bar `resources.mana`, whatever the table's rules call it.
import { adjustInPublic } from "../api.mjs";
import { unlinkedActors } from "../caster-ids.mjs";
import { standingOf, visibleStandingOf } from "../casters.mjs";
import { actors, t, wrap } from "../foundry.mjs";

/**
 * Returns whether the bar is ours: an item may already have that name. Other players get the figure that viewers are shown.
 * @param {ActorDoc<{resources?: {mana?: Fields}}>} actor
 */
export function addResource(actor) {
  const pool = visibleStandingOf(actor)?.pools?.find(({ id }) => id === "mana");
  const { resources } = actor.system;
  if (!pool || !resources || resources.mana?.item || resources.mana?._id) return false;
  resources.mana = { value: pool.value, max: pool.max, label: pool.name };
  return true;
}

/** Actors were prepared, and tokens drawn, before the adapter was loaded. */
export function addResources() {
  for (const actor of [...actors(), ...unlinkedActors()].filter(standingOf)) {
    addResource(actor);
    for (const token of actor.getActiveTokens()) token.renderFlags?.set({ refreshBars: true });
  }
}

/** For a system with no hook that follows an actor's preparation. @param {string} actorClass Its path. */
export function keepResource(actorClass) {
  wrap(`${actorClass}.prototype.prepareData`, function (wrapped, ...args) {
    wrapped(...args);
    addResource(this);
  });
  addResources();
}

/** Wraps `modifyTokenAttribute`, so that an edit of the bar is a request. @this {ActorDoc} @param {Function} wrapped @param {unknown[]} args */
export async function editResource(wrapped, ...args) {
  const [attribute, value, isDelta] = args;
  if (attribute !== "resources.mana" || !addResource(this)) return wrapped(...args);
  await adjustInPublic(this, { [isDelta ? "grant" : "set"]: value, reason: t("Adjusted") });
  return this;
}
