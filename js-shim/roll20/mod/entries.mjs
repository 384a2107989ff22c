// Applies the journal's entries to the game. Applying one twice changes nothing.
/** @import { Cursor } from "../../core/host" */
/** @import { Update } from "../types" */
import { roll20IdOf } from "../pipe/names.mjs";
import { Attributes } from "./attributes.mjs";
import { postNotice } from "./cards.mjs";
import { Mistake } from "./characters.mjs";
import { pipeFrames } from "./chat.mjs";
import { postEntryCard } from "./entry-cards.mjs";
import { memory } from "./memory.mjs";
import { withdraw } from "./outbox.mjs";
import { lastRead, openSheet, touched } from "./sheets.mjs";
import { showStanding } from "./standings.mjs";

const MARK_ATTRIBUTE = "spellbridge_applied";

/** A write that fails is reported, and holds up nothing. @param {string} what @param {() => void} write */
export function orReport(what, write) {
  try {
    write();
  } catch (error) {
    postNotice("Do this by hand", `${what} ${/** @type {Error} */ (error).message}`, { gm: true });
  }
}

/** @param {Update} update */
export function applyUpdate(update) {
  const cursor = /** @type {Cursor} */ (memory().cursor);
  // Its answer may have been lost, and it must not be quoted or refused a second time.
  withdraw(update.intent);
  if (update.seq <= cursor.seq) return;
  if (!isMarked(update, cursor.run)) {
    for (const card of update.cards) orReport(update.summary, () => postEntryCard(update, card, cursor.run));
    orReport(update.summary, () => applyChanges(update));
    orReport(update.summary, () => leaveMark(update, cursor.run));
  }
  for (const caster of update.casters) {
    orReport(update.summary, () => showStanding(caster));
  }
  memory().cursor = { seq: update.seq, key: update.key, run: cursor.run };
}

/** Signed, because a player can edit her character's attributes. @param {string} run @param {number} seq */
const markFor = (run, seq) => `${seq} ${pipeFrames.sign("mark", `${run} ${seq}`)}`;

/** Roll20 saves `state` later than attributes, so the character carries a mark of its own. @param {Update} update @param {string} run */
function isMarked({ seq, casters: [caster] }, run) {
  const character = roll20IdOf(caster?.id ?? "");
  const mark = character && new Attributes(character).text(MARK_ATTRIBUTE);
  const marked = Number.parseInt(mark, 10);
  return marked >= seq && mark === markFor(run, marked);
}

/** @param {Update} update @param {string} run */
function leaveMark({ seq, casters: [caster], cards, changes }, run) {
  const character = roll20IdOf(caster?.id ?? "");
  if (!(cards.length || changes.length) || !getObj("character", character)) return;
  new Attributes(character).ensure(MARK_ATTRIBUTE).set({ current: markFor(run, seq) });
}

/** @param {Update} update */
function applyChanges({ casters: [caster], changes }) {
  const character = roll20IdOf(caster?.id ?? "");
  if (!character || !changes.length) return;
  const { attributes, kind } = openSheet(character);
  if (!getObj("character", character) || !kind) throw new Mistake("The character or its sheet has gone.");
  for (const { resource, amount } of changes) {
    if (resource === "hp") {
      // She may have been healed on the sheet since the daemon last saw it.
      const [hp, max] = [attributes.required(kind.hp), attributes.number(kind.hp, "max") || Infinity];
      kind.setHp(attributes, Math.min(hp + amount, Math.max(hp, max)));
    }
    if (resource === "temp_hp") attributes.write(kind.tempHp, Math.max(attributes.number(kind.tempHp) + amount, 0));
  }
  lastRead.delete(character);
  touched.add(character);
}
