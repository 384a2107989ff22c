// Which spells can be used again without a new cast, and whether a click on one is such a use.
// No field says so. Where the data leaves a doubt the caster is asked, since a wrong guess would cost her mana.
/** @import { WhenRunning } from "../../adapter" */
/** @import { SpellAction, SpellFacts } from "./types" */
import { SECONDS } from "../shared.mjs";
import { hasManyTouches, touchAction } from "./touch.mjs";

/** No spell is cast in so little time, so a further action that takes one of these belongs to an earlier cast. */
const FOLLOW_UP_ACTIVATIONS = ["nonaction", "free", "move", "attack", "aoo", "passive"];
const PLAIN_DURATION = /^(\d+) (round|min|minute|hour|day)s?\.?(\/level)?( \(D\))?$/i;
const DAMAGE_DICE = /\dd\d[^.]*damage|damage[^.]*\dd\d/i;
const LATER_USES = [
  /\b(each|every|per|subsequent|next|following) (round|turn)/i,
  /\b(standard|move|swift|immediate|free|full-round) action/i,
  /\b(whenever|each time|anyone|any (\w+ )?(creature|opponent))\b[^.]*\bsav/i,
  /\b(touch attack|attack bonus|combat maneuver|grapple|(new|another|second) sav)/i,
  // Such a spell leaves its workings to the description of another. A summoning calls for no rolls.
  /\b(functions|works|acts|is) (just |exactly )?(like|as|identical|similar)\b(?! \S*summon)|^\s*as\b/i,
];

/** Whether the action is a later part of a cast, such as a bolt of Call Lightning. @param {SpellFacts} spell @param {SpellAction} action */
export function isFollowUp(spell, action) {
  const [first] = spell.actions;
  const isQuick = (/** @type {SpellAction} */ { activation }) => FOLLOW_UP_ACTIVATIONS.includes(activation);
  if (isQuick(action) && !isQuick(first)) return true;
  // A spell that is over at once has no later part. Its free action may as well be another way to cast it.
  const isOver = first.duration === "instantaneous" && !touchAction(spell);
  return action.isFree && !first.isFree && !isOver;
}

/** Whether the description may tell of a later use. One that is blank or not in English may. @param {string} text */
const mayTellOfLaterUse = (text) => !/\b(the|and|of)\b/i.test(text) || LATER_USES.some((words) => words.test(text));

/**
 * Whether it lasts and may call for more rolls. A plain benefit such as Mage Armor does not, and neither does a spell
 * that only lingers after one saving throw, such as Charm Person.
 * @param {SpellFacts} spell @param {SpellAction} action
 */
function mayRollAgain({ text, isUnlimited }, { duration, save, range, area, rollsDice }) {
  if (isUnlimited || /^(instantaneous|permanent)?$/.test(duration)) return false;
  if (rollsDice || DAMAGE_DICE.test(text)) return true;
  if (/harmless/i.test(save) || range === "personal") return false;
  // Creatures that come into an area later must save too.
  const hasLaterSaves = /text/i.test(save) || (Boolean(area) && /will|fort|ref/i.test(save));
  return hasLaterSaves || duration.includes("concentration") || mayTellOfLaterUse(text);
}

/**
 * Whether a second click is more likely a further round of the spell than a new cast. The dice of a ray, a single
 * touch, a cure or a burst are rolled once, however long its effect stays.
 * @param {SpellFacts} spell @param {SpellAction} action
 */
function isRolledEachRound(spell, action) {
  const { type, duration, rollsDice } = action;
  const isRolledOnce = ["rsak", "heal"].includes(type) || duration.startsWith("instantaneous") || touchAction(spell);
  return rollsDice && !isRolledOnce && !spell.actions.some((other) => isFollowUp(spell, other));
}

/** @param {SpellFacts} spell */
export const isRepeatable = (spell) =>
  spell.actions.length > 1 || Boolean(touchAction(spell)) || spell.actions.some((each) => mayRollAgain(spell, each));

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
  if (mayRollAgain(spell, action)) return isRolledEachRound(spell, action) ? "suggest-continue" : "suggest-cast";
  // Another action may be a second way to cast the spell, or the damage for a second kind of target.
  return spell.actions.length > 1 && action.id !== running.use && action.id !== first.id ? "suggest-cast" : "cast";
};
