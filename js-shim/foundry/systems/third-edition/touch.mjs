// Tells melee touch spells, whose charge can be held, from the many other spells with a range of touch.
// The compendia give only some of them an attack roll, so the saving throw, the target and the text count too.
/** @import { SpellAction, SpellFacts } from "./types" */

const SLOW_CASTING = ["minute", "hour"];
const TOUCH_ATTACK = /(?<!ranged |need to make a )touch attack\b/i;
const RESISTED = /^(will|fort|ref)/i;
const UNRESISTED = /harmless|\(object|disbelie/i;
const LIVING_TARGET = /^(?!you\b|.*\b(willing (?!creatures joining)|dead |dose )).*(creature|animal|plant|construct)/i;
const MANY_TOUCHES = /touch attack up to one time per/i;

/** @param {SpellAction} action @param {string} text */
function isMeleeTouch({ type, range, activation, save, target }, text) {
  if (type === "msak") return range === "touch" || range === "melee";
  if (range !== "touch" || SLOW_CASTING.includes(activation) || ["rsak", "heal"].includes(type)) return false;
  const isHostile = RESISTED.test(save) && !UNRESISTED.test(save) && (!target || LIVING_TARGET.test(target));
  return isHostile || TOUCH_ATTACK.test(text);
}

/** The action that delivers the spell by a melee touch, if it has one. @param {SpellFacts} spell */
export function touchAction({ actions, text }) {
  // A spell that somebody typed in may have the attack and no range.
  const isTypedIn = actions[0]?.type === "msak" && !actions[0].range;
  return isTypedIn ? actions[0] : actions.find((action) => isMeleeTouch(action, text));
}

/** Whether one cast gives several touches, as Chill Touch does. @param {SpellFacts} spell */
export function hasManyTouches(spell) {
  const action = touchAction(spell);
  return Boolean(action) && (/creature or creatures/i.test(action?.target ?? "") || MANY_TOUCHES.test(spell.text));
}
