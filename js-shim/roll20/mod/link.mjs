// Answers the extension. One link is obeyed at a time, and only in rising numbers, so an old frame does nothing.
/** @import { Cursor } from "../../core/host" */
/** @import { Standing } from "../../core/protocol" */
/** @import { Intent, Job, Reply, Update } from "../types" */
import { PIPE_FORMAT } from "../pipe/frames.mjs";
import { afterWorkers } from "./attributes.mjs";
import { postCard, postNotice } from "./cards.mjs";
import { allCharacters } from "./characters.mjs";
import { pipeFrames, playerName, tellExtension } from "./chat.mjs";
import { applyUpdate, orReport } from "./entries.mjs";
import { guarded } from "./guard.mjs";
import { freshId, memory } from "./memory.mjs";
import { noteProgress, withdraw } from "./outbox.mjs";
import { postReply } from "./prompts.mjs";
import { booksNow, changedSheet, lastRead, readSheet, touched } from "./sheets.mjs";
import { askAboutMissed } from "./spell-cards.mjs";
import { showStanding } from "./standings.mjs";
import { isOnTurn } from "./turn-tracker.mjs";

/** Names this run of the sandbox. */
export const STARTED = Date.now();
let [hasWarned, hasHadMissed] = [false, false];
/** The sheet that went with the last job. @type {[character: string, text: string] | undefined} */
let lastHanded;

/** @returns {Job | undefined} */
function nextJob() {
  /** @type {Intent} */
  const waiting = memory().outbox[0] ?? { id: freshId(), type: "sync", character: changedSheet() };
  if (waiting.type === "sync" && !waiting.character) return undefined;
  waiting.handed = true;
  lastHanded = undefined;
  const { booksThen, ...intent } = waiting;
  const { character, player = "", late } = intent;
  if (!character) return { intent, playerName: playerName(player) };
  const read = readSheet(character);
  // A late cast is priced from what she had prepared then. Today's sheet follows once nothing waits.
  if (late && booksThen && read.sheet && JSON.stringify(booksThen) !== JSON.stringify(booksNow(intent))) {
    read.sheet.spellbooks = booksThen;
    touched.add(character);
  }
  lastHanded = [character, JSON.stringify(read)];
  return {
    intent,
    playerName: playerName(player),
    onTurn: isOnTurn(character),
    sheet: read.sheet,
    problem: read.problem,
  };
}

/**
 * A late cast that needs her choice stands aside, so that it holds nobody up. If her full rest waits too, the cast is
 * booked just before that, when it can no longer discard a spell that she went on to cast.
 * @param {Intent} intent
 * @param {Reply} reply
 */
function answerIntent(intent, reply) {
  const { outbox } = memory();
  const rest = outbox.findIndex(
    ({ type, fields, character }) => type === "rest" && !fields && character === intent.character,
  );
  if (intent.type !== "cast" || !intent.late || intent.forced || rest < 0) return postReply(intent, reply);
  outbox.splice(rest, 0, { ...intent, forced: true });
}

/** @type {Record<string, (call: any) => unknown>} */
const CALLS = {
  /** Every answer carries the cursor, which is all that this asks for. */
  link() {},

  /** @param {{standings: Standing[]}} call */
  begin({ standings }) {
    for (const caster of standings) orReport(`Show the standing of ${caster.name}.`, () => showStanding(caster));
    lastRead.clear();
    for (const { id } of allCharacters()) touched.add(id);
  },

  /** Closes the last job, if there was one, and gives the next. @param {{done?: string, reply?: Reply}} call */
  next({ done, reply }) {
    if (done && lastHanded) lastRead.set(...lastHanded);
    const intent = withdraw(done ?? "");
    if (intent && reply) answerIntent(intent, reply);
    return nextJob();
  },

  /** Several GM tabs may have seen the same cards, so only the first report counts. @param {{started: number, texts: string[]}} call */
  missed({ started, texts }) {
    if (started !== STARTED || hasHadMissed) return;
    hasHadMissed = true;
    askAboutMissed(texts);
  },

  /** @param {{updates: Update[]}} call */
  apply: ({ updates }) => updates.forEach(applyUpdate),

  /** @param {{cursor: Cursor}} call */
  move({ cursor }) {
    memory().cursor = cursor;
  },

  /** @param {{card: Reply}} call */
  restored({ card }) {
    memory().prompts = [];
    postCard(card, { gm: true });
  },
};

/** @param {string} advice */
function warnOfMismatch(advice) {
  if (!hasWarned) postNotice("The script does not match the extension", advice, { gm: true });
  hasWarned = true;
}

/** @param {ChatMessage} message */
export function hearExtension({ content, playerid }) {
  if (!playerIsGM(playerid)) return;
  const { genuine, message } = pipeFrames.unpack(content);
  if (!genuine)
    return warnOfMismatch("Copy the Mod script again from the console's Set-up page, and paste it over this one.");
  if (!message) return;
  if (message.format !== PIPE_FORMAT)
    return warnOfMismatch("Download the extension and copy the Mod script again, from the console's Set-up page.");
  const { link, number, call } = message;
  const kept = memory();
  const answer = (/** @type {object} */ fields) => tellExtension({ link, number, ...fields });
  // Anyone may have a ticket. It changes nothing until it is used.
  if (call === "hello")
    return answer({ result: { ticket: kept.ticket, version: SCRIPT_VERSION, format: PIPE_FORMAT } });
  if (link.startsWith(kept.ticket)) Object.assign(kept, { link, heard: 0, ticket: freshId() });
  if (link !== kept.link) return answer({ replaced: true });
  if (number <= kept.heard) return;
  kept.heard = number;
  noteProgress();
  const carryOut = () => {
    const result = CALLS[call]?.(message);
    const finish = () => {
      noteProgress();
      answer({ result, cursor: kept.cursor, isInFight: !!kept.fight });
    };
    afterWorkers(guarded(finish));
  };
  afterWorkers(guarded(carryOut));
}
