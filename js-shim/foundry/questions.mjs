// Asks the GM for a figure that a sheet does not give.
/** @import { AskedQuestion } from "./packets" */
import { nameOf } from "./casters.mjs";
import { choose, radios } from "./dialogs.mjs";
import { html } from "./foundry.mjs";
import { answersOf, saveAnswer } from "./sheet-errors.mjs";

/** The question with its field, which holds the answer so far. @param {ActorDoc} actor @param {AskedQuestion} question @param {string} field */
export function questionField(actor, { key, text, options, placeholder }, field) {
  const answer = answersOf(actor)[key]?.answer;
  if (Array.isArray(options) && options.length) return radios(text, field, options, answer ?? "");
  return html`<label class="spellbridge-question">${text}
    <input type="text" name="${field}" value="${answer}" placeholder="${placeholder}"></label>`;
}

/** Resolves with whether she answered. @param {ActorDoc} actor @param {AskedQuestion} question */
export async function askGm(actor, question) {
  const chosen = await choose(nameOf(actor), questionField(actor, question, "answer"), ["save", "cancel"]);
  if (chosen) await saveAnswer(actor, question, chosen.answer ?? "");
  return Boolean(chosen);
}
