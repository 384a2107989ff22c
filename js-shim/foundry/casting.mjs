// The caster's side of a cast: ask the acting tab, confirm if need be, and never wait in silence.
/** @import { Intent, Verdict, WhenRunning } from "./adapter" */
/** @import { Refused, Reply } from "./packets" */
import { randomId } from "../core/connection.mjs";
import { isRehearsal } from "./caster-ids.mjs";
import { nameOf } from "./casters.mjs";
import { choose, radios } from "./dialogs.mjs";
import { html, t, untyped, warn } from "./foundry.mjs";
import { castLate, preparationOf } from "./late-casts.mjs";
import { CAN_WAIT, owe } from "./owed.mjs";
import { modeFor } from "./privacy.mjs";
import { askGm } from "./questions.mjs";
import { ask, PATIENCE_MS } from "./relay.mjs";
import { castOrContinue, continueSpell, runningOf } from "./running.mjs";
import { localFields } from "./sheet-fields.mjs";
import { casterOf } from "./system.mjs";

/** @param {ActorDoc | undefined} actor @param {Intent} intent */
const titleOf = (actor, { name }) => [actor && nameOf(actor), name].filter(Boolean).join(": ") || "Spellbridge";

/**
 * Tells the user that no answer has come.
 * @param {ActorDoc | undefined} actor @param {Intent} intent @param {{mayOwe: boolean, signal: AbortSignal}} options
 * @returns {Promise<{type: "later" | "cancel", discard?: string}>}
 */
async function askWhatToDo(actor, intent, { mayOwe, signal }) {
  const discards = (mayOwe && actor && preparationOf(actor, intent)?.discards) || [];
  const earlier = discards.find(({ id }) => id === intent.discard)?.id;
  const content = html`<p>${t(game.users.activeGM ? "Away.Daemon" : "Away.Gm")}</p>
    <p>${t(mayOwe ? "Away.Later" : "Away.Wait")}</p>
    ${discards.length > 0 && radios(t("Away.Discard"), "discard", discards, earlier)}`;
  const chosen = await choose(titleOf(actor, intent), content, mayOwe ? ["later", "cancel"] : ["cancel"], { signal });
  return { type: chosen ? "later" : "cancel", discard: chosen?.discard };
}

/**
 * The reply, or what the user chose on being told that none is coming. A late reply closes that dialog.
 * @param {ActorDoc | undefined} actor @param {Intent} intent @param {{nonce: string, mayOwe: boolean}} options
 */
async function exchange(actor, intent, { nonce, mayOwe }) {
  const { reply, stop } = ask(actor, intent, nonce);
  const answered = new AbortController();
  const { signal } = answered;
  const patience = new Promise((resolve) => setTimeout(resolve, game.users.activeGM ? PATIENCE_MS : 0));
  const gaveUp = patience.then(async () => (signal.aborted ? reply : askWhatToDo(actor, intent, { mayOwe, signal })));
  const outcome = await Promise.race([reply, gaveUp]);
  stop();
  answered.abort();
  return outcome;
}

/**
 * The fields to send the request again with, or undefined if it ends here.
 * @param {ActorDoc} actor @param {Intent} intent @param {Refused} refusal
 */
async function afterRefusal(actor, intent, refusal) {
  // The rehearsal reports a refusal itself.
  if (isRehearsal(actor)) return undefined;
  const title = titleOf(actor, intent);
  if (game.user.isGM && refusal.question) return (await askGm(actor, refusal.question)) ? {} : undefined;
  if (game.user.isGM && refusal.waivable) {
    return (await choose(title, html`<p>${refusal.message}</p>`, ["cancel", "waive"])) ? { waive: true } : undefined;
  }
  return warn(refusal.waivable ? t("Refused.Player", refusal) : refusal.message);
}

/**
 * The same for any reply that is not an entry.
 * @param {ActorDoc} actor @param {Intent} intent @param {Reply} reply
 * @returns {Promise<Fields | undefined>}
 */
async function followUp(actor, intent, reply) {
  const title = titleOf(actor, intent);
  if (reply.type === "error") return afterRefusal(actor, intent, reply);
  if (reply.type === "quote") return (await import("./quote.mjs")).confirmQuote(reply, { actor, intent, title });
  if (reply.type !== "question") return undefined;
  const chosen = await choose(title, radios(reply.message, "answer", reply.options), ["cast", "cancel"]);
  return chosen ? { [reply.field]: chosen.answer } : undefined;
}

/**
 * @typedef {object} CastOptions
 * @property {WhenRunning} [whenRunning] Default: a spell that is running is cast again.
 * @property {(reply: Reply) => void} [showReply] For a form that shows quotes and refusals itself, in place of dialogs.
 */

/** @param {ActorDoc} actor @param {Intent} wanted @param {CastOptions} options @returns {Promise<Verdict>} */
async function carryOut(actor, wanted, { whenRunning, showReply }) {
  const nonce = randomId();
  const mode = modeFor(actor, wanted.mode);
  /** @type {Intent} */
  const intent = { ...wanted, mode };
  const stopped = { works: false, penalty: 0, mode, id: nonce };

  const running = intent.type === "cast" && runningOf(actor, localFields(actor, intent).spell?.id);
  if (running) {
    const use = await castOrContinue(titleOf(actor, intent), running, whenRunning);
    if (use !== "cast") return use ? continueSpell(actor, running, intent, nonce) : stopped;
  }
  for (;;) {
    const reply = await exchange(actor, intent, { nonce, mayOwe: CAN_WAIT.includes(intent.type) });
    switch (reply.type) {
      case "entry":
        return { ...stopped, works: reply.works, penalty: reply.penalty, outcome: reply.outcome };
      case "later":
        await castLate(actor, { ...intent, discard: reply.discard }, nonce);
        return { ...stopped, works: true };
      case "cancel":
        // Silence does not mean that nothing was booked, so a cancelled cast is recorded too.
        await owe(actor, intent, { nonce, cancelled: true });
        return stopped;
      default: {
        const changes = showReply ? void showReply(reply) : await followUp(actor, intent, reply);
        if (!changes) return { ...stopped, refusal: reply.type === "error" ? reply : undefined };
        Object.assign(intent, changes);
      }
    }
  }
}

/**
 * A whole cast, use of an ability or `regain`. The hook `spellbridgeCast` then fires with the caster and the verdict.
 * @param {ActorDoc} actor @param {Intent} intent @param {CastOptions} [options]
 */
export async function perform(actor, intent, options = {}) {
  const verdict = await carryOut(casterOf(actor), intent, options);
  untyped(Hooks).callAll("spellbridgeCast", casterOf(actor), verdict);
  return verdict;
}

/**
 * Any other request. A refusal is shown to the user; then, as when she stops waiting, the answer is null.
 * @param {ActorDoc | undefined} target Undefined for a request about the whole table. @param {Intent} intent
 * @returns {Promise<Reply | null>}
 */
export async function submit(target, intent) {
  const actor = target && casterOf(target);
  const reply = await exchange(actor, intent, { nonce: randomId(), mayOwe: false });
  if (reply.type === "entry" || reply.type === "quote") return reply;
  if (reply.type !== "error") return null;
  const { message, choices } = reply;
  if (!choices?.length) {
    warn(actor && !message.includes(nameOf(actor)) ? `${nameOf(actor)}: ${message}` : message);
    return null;
  }
  const labels = Object.fromEntries(choices.map(({ label }, index) => [`choice${index}`, label]));
  const content = html`<p>${t("Card.Outdated")}</p><p>${message}</p>`;
  // The default is to cancel, since a choice may now cost her life.
  const chosen = await choose(titleOf(actor, intent), content, ["cancel", ...Object.keys(labels)], {
    labels,
    width: 520,
  });
  return chosen && submit(actor, untyped(choices[Object.keys(labels).indexOf(chosen.action)].request));
}
