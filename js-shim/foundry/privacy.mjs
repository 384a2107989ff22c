// Who may see what a caster does.
/** @import { Mode } from "./adapter" */
import { isRehearsal } from "./caster-ids.mjs";
import { messageMode, ownersOf } from "./foundry.mjs";
import { casterOf, shapeOf } from "./system.mjs";

/**
 * Whether players cannot see the caster's token. The scenes that count are the active one and those that her players
 * are viewing, never the one that a GM happens to view. If she is on none of those, all her tokens count.
 * @param {ActorDoc} caster
 */
function isUnseen(caster) {
  const shape = shapeOf(caster);
  const tokens = shape.token ? [shape.token] : shape.getDependentTokens({ linked: true });
  const viewed = ownersOf(caster).map((user) => user.active && user.viewedScene);
  const inPlay = tokens.filter(({ parent }) => parent.active || viewed.includes(parent.id));
  if (!inPlay.length) return tokens.length > 0 && tokens.every(({ hidden }) => hidden);
  return inPlay.some(({ parent }) => inPlay.every((token) => token.parent !== parent || token.hidden));
}

/**
 * A hidden token's cast is for the GM, whatever the chat is set to.
 * @param {ActorDoc | null | undefined} actor @param {string} [mode] Default: the chat's.
 * @returns {Mode}
 */
export function modeFor(actor, mode) {
  const chosen = messageMode(mode);
  return chosen === "public" && actor && (isRehearsal(actor) || isUnseen(casterOf(actor))) ? "gm" : chosen;
}
