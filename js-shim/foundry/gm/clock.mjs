// Tells the daemon the world's time and the round of each caster's own fight, which end lasting spells.
/** @import { Standing } from "../../core/protocol" */
import { actorOf, casterId } from "../caster-ids.mjs";
import { combats } from "../foundry.mjs";
import { casterOf } from "../system.mjs";
import { standings } from "./known-casters.mjs";
import { tabletop } from "./link.mjs";

/** The ids of the fights in which a turn has passed, the latest last. @type {string[]} */
let recentFights = [];
/** The id of the fight whose rounds count for casters who are in none. @type {string | undefined} */
let mainFightId;
/** What this tab last sent: by caster id her fight and round, and under `time` the world's time. @type {Map<string, string>} */
const sent = new Map();
/** The world's time and each fight's round when this tab last looked. @type {Map<string, number>} */
let lastSeen = new Map();
let hasGoneBack = false;

const figuresNow = () =>
  new Map([["time", game.time.worldTime], ...combats().map(({ id, round }) => /** @type {const} */ ([id, round]))]);

/** @param {CombatDoc | undefined} fight @param {ActorDoc} actor */
const isIn = (fight, actor) => fight?.combatants.some((each) => each.actor && casterOf(each.actor).uuid === actor.uuid);

/** Of several fights that she is in, the one that last moved on. @param {ActorDoc} actor */
function fightOf(actor) {
  const rank = (/** @type {CombatDoc} */ { id, active }) => 2 * recentFights.indexOf(id) + Number(active);
  return combats()
    .filter((fight) => fight.started && isIn(fight, actor))
    .sort((a, b) => rank(b) - rank(a))[0];
}

/** It stays the same until it ends, so that activating another encounter ends no spell. */
function mainFight() {
  const started = combats().filter((fight) => fight.started);
  const fight = started.find(({ id }) => id === mainFightId) ?? started.find(({ active }) => active);
  mainFightId = fight?.id;
  return fight;
}

/** A caster who is in no fight can act at any time. @param {ActorDoc} actor */
export function isOnTurn(actor) {
  const fight = fightOf(actor);
  return !fight || Boolean(fight.combatant?.actor && casterOf(fight.combatant.actor).uuid === actor.uuid);
}

/** @param {Standing | undefined} standing */
const canRunOut = (standing) => standing?.lasting.length || standing?.running.some(({ seconds }) => seconds != null);

/** For a tab that has begun to act. */
export function forgetClock() {
  sent.clear();
  lastSeen = figuresNow();
}

/**
 * Notes that the time or a fight has changed. Returns whether the daemon must be told: each tick is an entry, so none is
 * sent unless a spell could run out, or one that ran out could come back.
 * @param {CombatDoc} [movedOn] The fight in which a turn has passed.
 */
export function noteClock(movedOn) {
  if (movedOn) recentFights = [...recentFights.filter((id) => id !== movedOn.id), movedOn.id];
  const now = figuresNow();
  hasGoneBack ||= [...now].some(([key, figure]) => figure < (lastSeen.get(key) ?? figure));
  lastSeen = now;
  return hasGoneBack || [...standings.values()].some(({ standing }) => canRunOut(standing));
}

/**
 * The table's own round stays 0, and each caster is told the round of her fight.
 * @param {ActorDoc} [acting] A caster who is about to do something that depends on the round.
 */
export async function tellTime(acting) {
  /** @type {Map<CombatDoc | undefined, string[]>} */
  const fights = new Map();
  const stateOf = (/** @type {CombatDoc | undefined} */ fight) => (fight ? `${fight.id} ${fight.round}` : "");
  for (const [id, { standing }] of standings) {
    if (!standing || !(hasGoneBack || canRunOut(standing) || (acting && id === casterId(acting)))) continue;
    const actor = actorOf(id);
    const fight = (actor && fightOf(actor)) ?? mainFight();
    if (sent.get(id) !== stateOf(fight)) fights.set(fight, [...(fights.get(fight) ?? []), id]);
  }
  hasGoneBack = false;
  for (const [fight, casters] of fights) {
    // The round of one fight says nothing about another's, so a caster leaves her last fight before she joins the next.
    const leaving = fight ? casters.filter((id) => sent.get(id) && !sent.get(id)?.startsWith(fight.id)) : [];
    if (leaving.length) await tabletop.request({ type: "clock", round: 0, casters: leaving });
    await tabletop.request({ type: "clock", round: fight?.round ?? 0, casters });
    for (const id of casters) sent.set(id, stateOf(fight));
  }
  const time = Math.floor(game.time.worldTime);
  if (sent.get("time") !== String(time)) await tabletop.request({ type: "clock", round: 0, time });
  sent.set("time", String(time));
  await tabletop.catchUp();
}
