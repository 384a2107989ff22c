// Whether this world was paired with Spellbridge, and this browser's address and token for it.
import { unlinkedActors } from "./caster-ids.mjs";
import { actors, jsonFlag, setting } from "./foundry.mjs";

/** One browser may serve several worlds and users at one address. */
export const linkKey = () => `${game.world.id} ${game.user.id}`;

export const savedLink = () => ({ address: "127.0.0.1:8743", token: "", ...setting("links")[linkKey()] });

/** An actor that was imported from another world has a standing too, but under another uuid. @param {ActorDoc} actor */
export const hasOwnStanding = (actor) => jsonFlag(actor, "standing").uuid === actor.uuid;

export function isPaired() {
  const { world, handedBack } = setting("pairing");
  if (handedBack || !setting("cursor").run) return false;
  if (world === game.world.id || savedLink().token) return true;
  // Settings alone may have been taken over from another world. A copy of a paired world also has our flags on its
  // actors, and so has a world that version 0.1.0 paired.
  return actors().some(hasOwnStanding) || unlinkedActors().some(hasOwnStanding);
}
