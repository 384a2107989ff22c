// Which spells can be used again without a new cast, and whether a click on one is such a use.
// No field says so. Where the data leaves a doubt the caster is asked, since a wrong guess would cost her mana.
/** @import { WhenRunning } from "../../adapter" */
/** @import { SpellAction, SpellFacts } from "./types" */
import { hasManyTouches, touchAction } from "./touch.mjs";

/** No spell is cast in so little time, so a further action that takes one of these belongs to an earlier cast. */
const FOLLOW_UP_ACTIVATIONS = ["nonaction", "free", "move", "attack", "aoo", "passive"];
/** @type {Record<string, number>} */
const SECONDS = { round: 6, min: 60, minute: 60, hour: 3600, day: 86400 };
const PLAIN_DURATION = /^(\d+) (round|min|minute|hour|day)s?\.?(\/level)?( \(D\))?$/i;

/** Whether the action is a later part of a cast, such as a bolt of Call Lightning. @param {SpellFacts} spell @param {SpellAction} action */
export function isFollowUp(spell, action) {
  const [first] = spell.actions;
  const isQuick = (/** @type {SpellAction} */ { activation }) => FOLLOW_UP_ACTIVATIONS.includes(activation);
  if (isQuick(action) && !isQuick(first)) return true;
  // A spell that is over at once has no later part. Its free action may as well be another way to cast it.
  const isOver = first.duration === "instantaneous" && !touchAction(spell);
  return action.isFree && !first.isFree && !isOver;
}

/** Whether it lasts and may call for more rolls. A plain benefit such as Mage Armor does not. @param {SpellFacts} spell @param {SpellAction} action */
function goesOn({ text, isUnlimited }, { duration, save, range, rollsDice }) {
  if (isUnlimited || /^(instantaneous|permanent)?$/i.test(duration)) return false;
  const isBenefit = /harmless/i.test(save) || range === "personal";
  return !isBenefit || rollsDice || /\dd\d/.test(text);
}

/** @param {SpellFacts} spell */
export const isRepeatable = (spell) =>
  spell.actions.length > 1 || Boolean(touchAction(spell)) || spell.actions.some((action) => goesOn(spell, action));

/**
 * How long the spell runs, where its duration is a plain one. Otherwise it runs until a rest.
 * @param {SpellFacts} spell @param {{casterLevel: number, isExtended: boolean}} cast
 */
export function secondsOf(spell, { casterLevel, isExtended }) {
  // A touch spell's duration begins only when it is delivered.
  const match = !touchAction(spell) && spell.actions[0]?.duration.match(PLAIN_DURATION);
  if (!match) return undefined;
  const [, count, unit, perLevel] = match;
  return Number(count) * SECONDS[unit.toLowerCase()] * (perLevel ? casterLevel : 1) * (isExtended ? 2 : 1) || undefined;
}

/** @param {SpellFacts} spell @param {SpellAction | undefined} action The one that was clicked. @returns {WhenRunning} */
export const whenRunning = (spell, action) => (running) => {
  if (!action) return "cast";
  const [first] = spell.actions;
  if (isFollowUp(spell, action)) return "continue";
  if (hasManyTouches(spell) || (action.isFree && !first.isFree)) return "suggest-continue";
  if (goesOn(spell, action)) {
    const isUsedByItself =
      action.rollsDice && action.type !== "rsak" && !spell.actions.some((other) => isFollowUp(spell, other));
    return isUsedByItself ? "suggest-continue" : "suggest-cast";
  }
  // Another action may be a second way to cast the spell, or the damage for a second kind of target.
  return spell.actions.length > 1 && action.id !== running.use && action.id !== first.id ? "suggest-cast" : "cast";
};
