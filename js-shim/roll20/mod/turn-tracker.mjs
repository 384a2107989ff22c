// The turn tracker as the table's clock. Roll20 keeps no round, so one is counted each time the order comes round.
/** @import { Fight } from "../types" */
import { postNotice } from "./cards.mjs";
import { Mistake, tokensOf } from "./characters.mjs";
import { memory } from "./memory.mjs";
import { submit, withdraw } from "./outbox.mjs";

/** The tracker's entries from the current turn on, and whether the GM may just have sorted them. */
function readTracker() {
  /** @type {{id: string, custom?: string, pr?: unknown}[]} */
  const entries = JSON.parse((Campaign().get("initiativepage") && Campaign().get("turnorder")) || "[]");
  // Every custom entry has the id -1. A token that has several turns is told apart by their numbers.
  const tokens = entries.filter(({ id }) => String(id) !== "-1");
  const order = entries.map(({ id, custom, pr }) => {
    if (String(id) === "-1") return `custom ${custom}`;
    return tokens.filter((each) => each.id === id).length > 1 ? `${id} ${pr}` : id;
  });
  const rolls = tokens.map(({ pr }) => Number(pr));
  const isFalling = new Set(rolls).size > 1 && rolls.every((roll, at) => !at || roll <= rolls[at - 1]);
  return { order, isSorted: isFalling && entries[0] === tokens[0] };
}

/** How many turns forward (or, below 0, back) lead from one order to the other, if any do. @param {string[]} before @param {string[]} now */
function turnsBetween(before, now) {
  const turns = before.findIndex((_, at) => [...before.slice(at), ...before.slice(0, at)].join() === now.join());
  if (turns < 0) return undefined;
  return turns > before.length / 2 ? turns - before.length : turns;
}

/** @param {Fight | undefined} fight @param {ReturnType<typeof readTracker>} tracker @returns {Fight | undefined} */
function advanced(fight, { order, isSorted }) {
  if (!order.length) return undefined;
  if (!fight) return { round: 1, order, first: order[0], hasBegun: false };
  // Those who joined or left are set aside, since a script may add one and move the turn in a single change.
  const before = fight.order.filter((entry) => order.includes(entry));
  const stayed = order.filter((entry) => before.includes(entry));
  const turns = turnsBetween(before, stayed);
  const [count, place] = [fight.order.length, fight.order.indexOf(fight.first)];
  const taken = (count - place) % count;
  const first = [...fight.order.slice(place), ...fight.order.slice(0, place)].find((entry) => order.includes(entry));
  // Until the first turn ends, the GM is still rolling and sorting.
  if (!first || (!fight.hasBegun && (turns !== 1 || isSorted))) return { ...fight, order, first: order[0] };
  // A sort begins a new round only after the last turn. Sooner, it is to fit somebody in.
  if (isSorted && order[0] !== fight.order[0] && turns !== 1 && turns !== -1) {
    return { ...fight, round: fight.round + Number(taken === count - 1), order, first: order[0] };
  }
  // Turns are counted in the old order, where those who have just left still have a place.
  const moved = turns === undefined ? 0 : turns < 0 ? turns : fight.order.indexOf(before[turns]);
  return { round: fight.round + Math.floor((taken + moved) / count), order, first, hasBegun: true };
}

const currentRound = () => (memory().fight ? Math.max(memory().fight?.round ?? 0, 1) : 0);

/** Tells the daemon if the round has changed. */
export function followTracker() {
  const [before, tracker] = [currentRound(), readTracker()];
  if (tracker.order.join() === (memory().fight?.order ?? []).join()) return;
  memory().fight = advanced(memory().fight, tracker);
  if (currentRound() !== before) sendRound();
}

function sendRound() {
  const round = currentRound();
  // While the daemon is away, a run of rounds with nothing between them needs only its first and last.
  const waiting = memory().outbox.slice(-2);
  const isRun =
    waiting.length === 2 && waiting.every(({ type, request, handed }) => type === "clock" && request?.round && !handed);
  if (round && isRun) withdraw(waiting[1].id);
  submit({ type: "clock", gm: true, request: { type: "clock", round } });
}

/** The GM's correction of the count. @param {number} round */
export function setRound(round) {
  const { fight } = memory();
  if (!fight)
    throw new Mistake("Open the turn tracker and add a turn first. Outside a fight, use the console's clock.");
  if (round < 1) throw new Mistake("Rounds are numbered from 1. Close the turn tracker to end the fight.");
  fight.round = round;
  sendRound();
  postNotice(`Round ${round}`, "The count goes on from here.", { gm: true });
}

/** A character who is not in the fight has no turn to wait for. @param {string} character */
export function isOnTurn(character) {
  const tokens = tokensOf(character).map(({ id }) => id);
  return (memory().fight?.order ?? []).findIndex((entry) => tokens.includes(entry.split(" ")[0])) <= 0;
}
