// Keeps the daemon's clock at the world's time, and each caster's round at that of her own fight. It does so even while
// no spell lasts, because an undo can bring one back, and the console or a phone can start one.
/** @import { State } from "../../core/protocol" */
import { actorOf } from "../caster-ids.mjs";
import { combats, setSetting, setting, t } from "../foundry.mjs";
import { casterOf } from "../system.mjs";
import { standings } from "./known-casters.mjs";
import { tabletop } from "./link.mjs";
import { write } from "./writes.mjs";

const ROUND_SECONDS = 6;
const MAX_UNSENT_SECONDS = 60;

/** The ids of the fights in which a turn has passed, the latest last. @type {string[]} */
let recentFights = [];
/** By caster id, the round that this tab last sent. @type {Map<string, number>} */
const sentRounds = new Map();
/** The world's time as the daemon has it, if it has one. @type {number | null | undefined} */
let sentTime;
/** The world's time after its latest move, if that was too small to send. @type {number | undefined} */
let unsentTime;
/** The ids of the spells that had begun when the time was last sent. @type {Set<string>} */
let knownSpells = new Set();

/** @param {CombatDoc} fight @param {ActorDoc | undefined} actor */
const isIn = (fight, actor) => fight.combatants.some((each) => each.actor && casterOf(each.actor).uuid === actor?.uuid);

/**
 * Of several fights that she is in, the one that last moved on. A caster who is in none follows the active one, and
 * stays with it until it ends, so that activating another encounter ends no spell.
 * @param {string} caster
 */
function fightOf(caster) {
  const started = combats().filter((fight) => fight.started);
  const actor = started.length ? actorOf(caster) : undefined;
  const hers = started.filter((fight) => isIn(fight, actor));
  const choices = hers.length ? hers : started;
  const latest = choices.find(({ id }) => id === recentFights.findLast((each) => hers.some(({ id }) => id === each)));
  const earlier = choices.find(({ id }) => id === setting("fights")[caster]);
  return latest ?? earlier ?? choices.find(({ active }) => active) ?? hers.at(0);
}

/** A caster who is in no fight can act at any time. @param {string} caster */
export function isOnTurn(caster) {
  const [fight, actor] = [fightOf(caster), actorOf(caster)];
  const acting = fight?.combatant?.actor;
  return !fight || !isIn(fight, actor) || Boolean(acting && casterOf(acting).uuid === actor?.uuid);
}

/** @param {CombatDoc} fight */
export function noteTurn(fight) {
  recentFights = [...recentFights.filter((id) => id !== fight.id), fight.id];
}

const spellsInForce = () =>
  [...standings.values()].flatMap(({ standing }) => (standing ? [...standing.lasting, ...standing.running] : []));

/** For each spell that can run out, the seconds that it has left. */
const secondsLeft = () => spellsInForce().flatMap(({ seconds }) => seconds ?? []);

/**
 * A calendar module can move the time every second, and each move that is sent becomes an entry.
 * Returns whether this move is held back.
 * @param {number} step
 */
export function holdBackTime(step) {
  const unsent = game.time.worldTime - (sentTime ?? -Infinity);
  const canWait = step > 0 && step < ROUND_SECONDS && unsent < Math.min(MAX_UNSENT_SECONDS, ...secondsLeft());
  if (canWait) unsentTime = Math.floor(game.time.worldTime);
  return canWait;
}

/** For a tab that has begun to act. Returns whether the daemon's clock needs to be kept. @param {State} state */
export function resumeClock({ clock }) {
  sentRounds.clear();
  [sentTime, unsentTime] = [clock.time, undefined];
  return sentTime != null || secondsLeft().length > 0;
}

/** The table's own round stays 0, and each caster is told the round of her fight. */
async function tellRounds() {
  const casters = [...standings].flatMap(([id, { standing }]) => (standing ? { id, fight: fightOf(id) } : []));
  const earlier = setting("fights");
  /** @param {number} round @param {typeof casters} wanted */
  async function send(round, wanted) {
    const ids = wanted.flatMap(({ id }) => (sentRounds.get(id) === round ? [] : id));
    if (ids.length) await tabletop.request({ type: "clock", round, casters: ids });
    for (const id of ids) sentRounds.set(id, round);
  }
  // The round of one fight says nothing about another's, so a caster leaves her last fight before she joins the next.
  const outside = casters.filter(({ id, fight }) => !fight || (earlier[id] ?? fight.id) !== fight.id);
  await send(0, outside);
  for (const { id, round } of combats()) {
    const fighters = casters.filter(({ fight }) => fight?.id === id);
    await send(round, fighters);
  }
  const fights = Object.fromEntries(casters.flatMap(({ id, fight }) => (fight ? [[id, fight.id]] : [])));
  if (JSON.stringify(fights) !== JSON.stringify(earlier))
    await write(t("Write.Fights"), () => setSetting("fights", fights));
}

/** @param {number} time @param {string[]} [castSince] */
async function sendTime(time, castSince) {
  unsentTime = undefined;
  if (time !== sentTime) await tabletop.request({ type: "clock", round: 0, time, cast_since: castSince });
  sentTime = time;
}

export async function tellTime() {
  const spells = spellsInForce();
  // A spell from the console or a phone began after the time that was held back.
  // The daemon sets `length` when a spell first ages, so one that an undo brings back is not taken for new.
  const fresh = spells.filter(({ id, seconds, length }) => seconds && length == null && !knownSpells.has(id));
  const castSince = fresh.map(({ id }) => id);
  knownSpells = new Set(spells.map(({ id }) => id));
  if (castSince.length && unsentTime !== undefined) await sendTime(unsentTime, castSince);
  await tellRounds();
  await sendTime(Math.floor(game.time.worldTime));
  await tabletop.catchUp();
}
