// The rehearsal's steps. Each plays something through the live game system, and throws a sentence if the result is wrong.
/** @import { Entries, Entry } from "../../../core/protocol" */
/** @import { Verdict } from "../../adapter" */
import { REHEARSAL_ACTOR, REHEARSAL_CASTER } from "../../caster-ids.mjs";
import { isManaged } from "../../casters.mjs";
import { actors, messages, on, t, untyped } from "../../foundry.mjs";
import { debtsOf } from "../../owed.mjs";
import { adapter } from "../../system.mjs";
import { latest } from "../known-casters.mjs";
import { tabletop } from "../link.mjs";
import { asRefusal, put } from "../sheets.mjs";

/** @typedef {{hp: number, copies: number}} Counts */

/** How long the game system gets to write a change that it does not wait for itself. */
const PATIENCE_MS = 5000;

/** @param {unknown} isRight @param {string} key Of the sentence that says what went wrong. @param {object} [data] @returns {asserts isRight} */
function check(isRight, key, data) {
  if (!isRight) throw new Error(t(`Rehearsal.Fault.${key}`, data));
}

/** Waits until the condition holds or patience runs out, and for the acting tab's queue. @param {() => unknown} condition */
async function waitFor(condition) {
  let isLate = false;
  const timer = setTimeout(() => (isLate = true), PATIENCE_MS);
  await tabletop.run();
  while (!isLate && !(await condition())) await new Promise((resolve) => setTimeout(resolve, 50));
  clearTimeout(timer);
  await tabletop.run();
}

/** The throwaway caster's entries of one kind after this entry, newest first. @param {string} kind @param {number} after */
async function entriesAfter(kind, after) {
  /** @type {Entries} */
  const { entries } = await tabletop.connection.request({ type: "history" });
  return entries.filter((entry) => entry.seq > after && entry.kind === kind && entry.caster?.id === REHEARSAL_CASTER);
}

/** @returns {Promise<number>} */
const lastEntry = async () => (await tabletop.connection.request({ type: "history", limit: 1 })).seq;

/** @param {Fields & {type: string}} request @returns {Promise<Entry>} */
async function book(request) {
  const answer = await tabletop.connection.request(request);
  check(answer.type === "entry", "Refused", answer);
  await tabletop.run();
  return answer;
}

/** The steps in order, by the keys of their texts. A step may resolve with the key of a reason why it does not apply. */
export function rehearsalSteps() {
  /** @type {ActorDoc} */
  let actor;
  /** @type {{entry: Entry, before: Counts} | undefined} */
  let lastCast;
  /** @type {number | undefined} */
  let usualBonus;
  const pool = () => latest(actor)?.pools[0];

  /** @returns {Counts} */
  function counts() {
    const { hp = 0, temp_hp = 0, spellbooks = [] } = adapter.read(actor);
    const rows = spellbooks.flatMap((book) => (book.counts_on_sheet === false ? [] : (book.prepared ?? [])));
    return { hp: Number(hp) + Number(temp_hp), copies: rows.reduce((sum, { count = 1 }) => sum + count, 0) };
  }

  /** @param {Counts} wanted */
  async function checkSheet(wanted) {
    await waitFor(() => JSON.stringify(counts()) === JSON.stringify(wanted));
    check(counts().hp === wanted.hp, "HitPoints", { found: counts().hp, wanted: wanted.hp });
    check(counts().copies === wanted.copies, "Copies", { found: counts().copies, wanted: wanted.copies });
  }

  /** Resolves with false if the table's rules refuse the cast and `mayBeRefused` is set. @param {{mayBeRefused: boolean}} options */
  async function castOnce({ mayBeRefused }) {
    const [before, start] = [counts(), await lastEntry()];
    /** @type {Verdict[]} */
    const verdicts = [];
    const hook = on("spellbridgeCast", (caster, verdict) => caster.id === actor.id && verdicts.push(verdict));
    await adapter.rehearsal.cast(actor).finally(() => untyped(Hooks).off("spellbridgeCast", hook));
    check(verdicts.length, "NotSeen");
    const [{ refusal }] = verdicts;
    if (mayBeRefused && refusal?.code === "refused") return false;
    check(!refusal, "Refused", refusal);
    await waitFor(() => !debtsOf(actor).length);
    const entries = await entriesAfter("cast", start);
    check(entries.length === 1, "Booked", { count: entries.length });
    check(!(await entriesAfter("undo", start)).length, "Rejected");
    const [entry] = entries;
    check(messages().has(entry.key), "NoCard");

    const changes = entry.effects.filter((effect) => effect.type === "change");
    /** @param {string[]} resources */
    const sum = (...resources) =>
      changes.reduce((all, { resource, amount }) => all + (resources.includes(resource) ? amount : 0), 0);
    await checkSheet({
      hp: before.hp + sum("hp", "temp_hp"),
      copies: before.copies && before.copies + sum("prepared"),
    });
    lastCast = { entry, before };
    return true;
  }

  /** What is taken off her rolls now: by a real roll, where the adapter can make one. */
  const penaltyNow = async () =>
    adapter.rehearsal.roll
      ? (await adapter.rehearsal.roll(actor)) - Number(usualBonus)
      : (adapter.penalty?.on(actor) ?? 0);

  async function checkPenalty() {
    const { penalty = 0, statuses = [] } = latest(actor) ?? {};
    const found = await penaltyNow();
    // A condition may lower the roll further.
    const isRight = statuses.some(({ kind }) => kind === "condition") ? found <= penalty : found === penalty;
    check(isRight, "Penalty", { found, wanted: penalty });
  }

  return {
    async caster() {
      const data = await adapter.rehearsal.actorData();
      const fields = { ...data, _id: REHEARSAL_ACTOR, name: t("Rehearsal.Name"), ownership: { default: 0 } };
      await untyped(CONFIG.Actor.documentClass).create(fields, { keepId: true });
      const made = actors().get(REHEARSAL_ACTOR);
      check(made, "NoActor");
      actor = made;
      await adapter.rehearsal.prepare?.(actor);
      check(isManaged(actor), "NoCaster");
      let fault = "";
      await tabletop.run(async () => {
        fault = (await put(actor).catch(asRefusal))?.message ?? "";
      });
      check(!fault && latest(actor), "Refused", { message: fault });
      usualBonus = await adapter.rehearsal.roll?.(actor);
    },
    async cast() {
      await castOnce({ mayBeRefused: false });
    },
    async overdraw() {
      if (!pool()) return "NoOverdraw";
      await book({ type: "adjust", caster: REHEARSAL_CASTER, set: 0, reason: t("Rehearsal.Name"), secret: true });
      return (await castOnce({ mayBeRefused: true })) ? undefined : "NoOverdraw";
    },
    async penalty() {
      if (!latest(actor)?.penalty) return "NoPenalty";
      return checkPenalty();
    },
    async undo() {
      check(lastCast, "NotSeen");
      await book({ type: "undo", entry: lastCast.entry.seq });
      await checkSheet(lastCast.before);
      await checkPenalty();
    },
    async rest() {
      const start = await lastEntry();
      await adapter.rehearsal.rest(actor);
      await waitFor(async () => (await entriesAfter("rest", start)).length && !debtsOf(actor).length);
      const { length } = await entriesAfter("rest", start);
      check(length === 1, "Rests", { count: length });
      await checkPenalty();
    },
  };
}
