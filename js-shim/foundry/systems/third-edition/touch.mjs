// Tells melee touch spells, whose charge can be held, from the many other spells with a range of touch.
// The compendia give only some of them an attack roll, so the saving throw, the target and the text count too.
/** @import { SpellAction, SpellFacts } from "./types" */

const SLOW_CASTING = ["minute", "hour"];
const TOUCH_ATTACK = /(?<!ranged |need to make a )touch attack\b/i;
/** A Reflex save is against a blast. D35E gives several such powers a range of touch. */
const RESISTED = /^(will|fort)/i;
const UNRESISTED = /harmless|\(object|disbelie/i;
const LIVING_TARGET = /creature|animal|plant|construct/i;
const UNFIT_TARGET = /^you\b|\b(willing (?!creatures joining)|dead |dose |radius)/i;
/** A few benefits, such as Sanctuary, have a save that is not marked as harmless. */
const BENEFIT =
  /\bwarded creature|^[^.]*\b(gains? an? [^.]*(bonus|sense of)|(functions|works) (as|like) \S*sanctuary)/i;
const MANY_TOUCHES = /touch attack up to one time per/i;

/** Whether it is cast on a creature that would resist. @param {SpellAction} action @param {string} text */
function isHostile({ save, target, area }, text) {
  const subject = target || area;
  const isOnCreature = !subject || (LIVING_TARGET.test(subject) && !UNFIT_TARGET.test(subject));
  return isOnCreature && RESISTED.test(save) && !UNRESISTED.test(save) && !BENEFIT.test(text);
}

/** @param {SpellAction} action @param {string} text */
function isMeleeTouch(action, text) {
  const { type, range, activation } = action;
  if (type === "msak") return range === "touch" || range === "melee";
  if (range !== "touch" || SLOW_CASTING.includes(activation) || ["rsak", "heal"].includes(type)) return false;
  return isHostile(action, text) || TOUCH_ATTACK.test(text);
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
