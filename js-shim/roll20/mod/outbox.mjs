// Intents wait here, through restarts, until the daemon has answered them. So no spell is silently free.
/** @import { Intent } from "../types" */
import { afterWorkers } from "./attributes.mjs";
import { postCard, postNotice } from "./cards.mjs";
import { Mistake } from "./characters.mjs";
import { tellExtension } from "./chat.mjs";
import { guarded } from "./guard.mjs";
import { freshId, memory } from "./memory.mjs";
import { audienceOf, openPrompt } from "./prompts.mjs";
import { booksNow } from "./sheets.mjs";

const NOTICE_MS = 2500;
// A cast that is called late cannot fizzle, so Roll20's ordinary lag must not be enough.
const LATE_MS = 5000;
const MAX_INTENT_LENGTH = 4000;
const MAX_WAITING = 200;
let [lastProgress, lastWake] = [0, 0];

/** The extension is at work, so what waits is not late. */
export function noteProgress() {
  lastProgress = Date.now();
}

/**
 * Asks the extension to come and fetch. The number rises, so that a copy of the frame does nothing.
 * @param {{started?: number}} [news]
 */
export function wakeExtension(news) {
  lastWake = Math.max(lastWake + 1, Date.now());
  tellExtension({ wake: lastWake, ...news });
}

/** @param {Omit<Intent, "id">} wish */
export function submit({ booksThen, ...wish }) {
  if (memory().outbox.length >= MAX_WAITING)
    throw new Mistake("Too much is waiting for Spellbridge. This was not recorded.");
  if (JSON.stringify(wish).length > MAX_INTENT_LENGTH) throw new Mistake("That is too long. It was not recorded.");
  const books = wish.late && booksThen ? booksThen : wish.spell ? booksNow(wish) : undefined;
  // A spell that is already in chat keeps its first `made`. Any other is cast when its button is pressed.
  const made = ((wish.posted || wish.late) && wish.made) || { at: Date.now(), after: memory().cursor?.seq ?? 0 };
  const intent = { ...wish, made, booksThen: books, id: freshId(), handed: false };
  memory().outbox.push(intent);
  wakeExtension();
  watchFor(intent);
}

/** Takes an intent out, if it is still there. @param {string | undefined} id */
export function withdraw(id) {
  const { outbox } = memory();
  const index = outbox.findIndex((intent) => intent.id === id);
  return index < 0 ? undefined : outbox.splice(index, 1)[0];
}

/** @param {Intent} intent */
export function watchFor({ id, type, late }) {
  if (late || type === "clock") return;
  afterSilence(id, NOTICE_MS, announceSilence);
  afterSilence(id, LATE_MS, callLate);
}

/**
 * Acts if the intent still waits when the extension has been silent for this long.
 * @param {string} id
 * @param {number} silence
 * @param {(intent: Intent) => void} act
 */
function afterSilence(id, silence, act, wait = silence) {
  const check = () => {
    const intent = memory().outbox.find((each) => each.id === id);
    const left = lastProgress + silence - Date.now();
    if (intent) left > 0 ? afterSilence(id, silence, act, left) : act(intent);
  };
  // While the sheet recalculates, it is the extension that waits for the Mod.
  setTimeout(() => afterWorkers(guarded(check)), wait);
}

/** It changes nothing, so a late answer is of no use. @param {Intent} intent */
const isQuestion = ({ type, spell }) => type === "status" || (type === "cast" && !spell);

/** @param {Intent} intent */
function announceSilence(intent) {
  if (isQuestion(intent)) {
    const advice = "The GM should check that Spellbridge runs, and click the extension's icon.";
    return postNotice("Spellbridge has not answered", advice, { players: [intent.player] });
  }
  const isCast = intent.type === "cast";
  const card = {
    who: intent.name,
    title: intent.spell ?? (intent.type === "rest" ? "Rest" : "Waiting"),
    headline: `Spellbridge has not answered. This is recorded, and will be ${isCast ? "charged" : "done"} when it is back.`,
    tone: "pending",
  };
  const links = openPrompt({ ...intent, booksThen: undefined }, [{ label: "Call it off" }]);
  postCard(card, audienceOf(intent, { to: isCast ? "table" : "asker" }), links);
}

/** @param {Intent} intent */
function callLate(intent) {
  if (isQuestion(intent)) withdraw(intent.id);
  else intent.late = true;
}
