// The cards for answers that are not entries. Every figure in them is the daemon's.
/** @import { AnyQuote, CasterState, Choice, Done, Entries, Entry, Field, Offer, Question, Refusal, Request } from "../../core/protocol" */
/** @import { Button, Intent, Reply } from "../types" */
import { describeOffer } from "../../core/forms/offers.mjs";
import { isContinuation, optionFor } from "./typed-cast.mjs";

/** @typedef {(request: Request) => Promise<Entry | AnyQuote | Question | Done | Refusal>} Send */

/** @type {Button} */
export const CALL_OFF = { label: "Call it off", secondary: true };
const MAX_SKIPPED = 10;

/** @param {Intent} intent @param {string} headline @returns {Reply} */
export const waitingCard = ({ name, spell, posted, late }, headline) => ({
  who: name,
  title: spell ?? "Spellbridge",
  tone: "pending",
  headline,
  to: posted || late ? "table" : "asker",
});

/** @param {Intent} intent @param {string} label @param {object} fields @returns {Button} */
export const withFields = (intent, label, fields) => ({ label, changes: { fields: { ...intent.fields, ...fields } } });

/** As if she had typed the field's option. @param {string} label @param {Field} field @param {unknown} value @returns {Button} */
export const withOption = (label, field, value) => ({
  label,
  changes: { options: { [optionFor(field)]: String(value) } },
});

/** Puts buttons in a row of their own. @param {string} heading @param {Button[]} buttons */
export const headed = (heading, buttons) => buttons.map((button, index) => (index ? button : { ...button, heading }));

/** @param {Choice[]} choices @param {boolean} [gm] @returns {Button[]} */
const choiceButtons = (choices, gm) =>
  choices.map(({ label, request }) => ({ label, changes: { type: "choice", request }, gm }));

/** One row of buttons for each group. @param {Offer[]} offers @returns {Button[]} */
const offerButtons = (offers) =>
  offers.map((offer, index) => ({
    label: describeOffer(offer),
    heading: offer.group === offers[index - 1]?.group ? undefined : offer.group,
    secondary: offer.open || !offer.available,
    changes: { offer: offer.id },
  }));

/** @param {Intent} intent @param {Offer[]} offers @returns {Reply} */
export function menuReply({ name }, offers) {
  const buttons = offerButtons(offers).map((button, index) => {
    const offer = offers[index];
    return { ...button, changes: { ...button.changes, spell: offer.open ? undefined : offer.name } };
  });
  return { who: name, title: offers.length ? "Cast a spell" : "Nothing to cast", to: "asker", buttons };
}

/** @param {Intent} intent @param {Offer[]} offers @returns {Reply} */
export function whichReply(intent, offers) {
  const isRunning = offers.some(isContinuation);
  const buttons = offerButtons(offers).map((button, index) => {
    if (!isRunning) return button;
    return { ...button, label: isContinuation(offers[index]) ? "Continue it" : `Cast again: ${button.label}` };
  });
  return { ...waitingCard(intent, "Not cast until you say which"), buttons: [...buttons, ...headed("", [CALL_OFF])] };
}

/** Asks for a field that the form requires. @param {Intent} intent @param {Field} field @returns {Reply} */
export function fieldReply(intent, field) {
  const { label, help, options = [] } = field;
  const option = optionFor(field);
  const picks = options.map((each) => withOption(each.label, field, each.value));
  return {
    ...waitingCard(intent, "Not cast until you give this"),
    lines: [[label, help || `Press the button, or add --${option} to the command.`]],
    buttons: [...(picks.length ? picks : [{ label, asks: option, changes: {} }]), CALL_OFF],
  };
}

/** An entry needs no reply. @param {Intent} intent @param {Awaited<ReturnType<Send>>} answer @returns {Reply | undefined} */
export function replyTo(intent, answer) {
  if (answer.type === "error") return refusalReply(intent, answer);
  if (answer.type !== "question") return undefined;
  const buttons = answer.options.map(({ id, name }) => withFields(intent, name, { [answer.field]: id }));
  return { ...waitingCard(intent, answer.message), buttons: [...buttons, CALL_OFF] };
}

/** The daemon names a request's fields for programmers, and passes on what its decoder said. @param {string} message */
function inPlainWords(message) {
  const [, field] = /at `\$[^`]*?(\w+)(?:\[\w+\])*`/.exec(message) ?? [];
  return field ? `Spellbridge cannot use that value for ${field.replaceAll("_", " ")}.` : message.replaceAll("`", "");
}

/** @param {Intent} intent @param {Pick<Refusal, "message"> & Partial<Refusal>} refusal @returns {Reply} */
export function refusalReply(intent, { message, code, waivable, choices }) {
  const isPlayed = intent.posted || intent.late;
  if (choices) {
    const card = waitingCard(intent, "Things have changed. Choose again");
    return { ...card, to: "both", lines: [["Decide", message]], buttons: choiceButtons(choices) };
  }
  // What was typed can be typed again. A second try is made with Spellbridge there, so it is not late.
  const canRetry = isPlayed || (intent.request?.caster && code === "refused");
  const retry = {
    label: "Try again",
    changes: { late: false, forced: false, posted: isPlayed && intent.type === "cast" },
  };
  return {
    ...waitingCard(intent, intent.type === "cast" ? "Not cast, and not paid for" : "Not done"),
    to: isPlayed && intent.type === "cast" ? "table" : waivable ? "both" : "asker",
    tone: "fizzled",
    lines: [["Why", code === "forbidden" ? "Only the GM can do that." : inPlainWords(message)]],
    buttons: [
      ...(canRetry ? [retry] : []),
      ...(isPlayed && intent.type === "cast" ? [CALL_OFF] : []),
      ...(waivable ? [{ ...withFields(intent, "Wave it through", { waive: true }), gm: true }] : []),
    ],
  };
}

/** @param {CasterState} caster @returns {Reply} */
export function statusReply({ standing, stock }) {
  const { id, name, hidden, pools, statuses, pending, lasting, running } = standing;
  const prepared = stock.filter(({ resource, left }) => resource === "prepared" && left > 0);
  /** @type {[string, string][]} */
  const lines = statuses.map((status) => [status.name, status.text]);
  for (const { question } of pending) lines.push(["Decide", question]);
  if (prepared.length) lines.push(["Prepared", prepared.map((each) => `${each.name} ×${each.left}`).join(", ")]);
  const endings = [...lasting.filter(({ kind }) => kind === "lasting"), ...running].map((spell) => ({
    label: `End ${spell.name}`,
    request: { type: "end_spell", caster: id, spell: spell.id },
  }));
  const buttons = choiceButtons([...pending.flatMap((each) => each.choices), ...endings], hidden);
  return { title: name, to: "asker", lines, pools, buttons };
}

/** @param {Entries} page @returns {Reply} */
export function restoredCard({ restored, entries }) {
  const skipped = restored === "world" ? entries.filter(({ effects }) => effects?.length) : [];
  return {
    title: restored === "world" ? "This game was rolled back" : "Spellbridge's journal has changed",
    headline: "No damage is dealt again. Check the hit points.",
    tone: "pending",
    to: "asker",
    lines: skipped.slice(-MAX_SKIPPED).map(({ summary }) => ["Skipped", summary]),
  };
}
