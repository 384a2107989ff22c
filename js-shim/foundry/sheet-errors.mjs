// What an adapter throws when a sheet is not as it expects, or lacks a figure that the GM must give.
/** @import { SheetQuestion } from "./adapter" */
/** @import { AskedQuestion } from "./packets" */
import { actors, jsonFlag, jsonFlagUpdate, t } from "./foundry.mjs";

/** Nothing is cast until the sheet is mended, or until the GM has answered `question`. */
export class SheetError extends Error {
  /** @param {string} message @param {AskedQuestion} [question] */
  constructor(message, question) {
    super(message);
    this.question = question;
  }
}

/** A whole number from a sheet. @param {unknown} value @param {string} path Named in the error. */
export function need(value, path) {
  if (!Number.isInteger(value)) throw new SheetError(t("Error.Field", { path, value: String(value) }));
  return Number(value);
}

/** One answer serves all the unlinked tokens of an actor. @param {ActorDoc} actor */
const baseOf = (actor) => actors().get(actor.id) ?? actor;

/** @param {ActorDoc} actor @returns {Record<string, AskedQuestion & {answer: string}>} By each question's key. */
export const answersOf = (actor) => jsonFlag(baseOf(actor), "answers");

/** The GM's answer. Throws a `SheetError` that has her asked, if there is none that fits. @param {ActorDoc} actor @param {SheetQuestion} question */
export function askOnce(actor, { pattern, ...question }) {
  const answer = String(answersOf(actor)[question.key]?.answer ?? "");
  const fits = question.options ? question.options.some(({ id }) => id === answer) : (pattern ?? /\S/).test(answer);
  if (fits) return answer;
  throw new SheetError(t(answer ? "Error.Answer" : "Error.Unanswered", { ...question, answer }), question);
}

/** @param {ActorDoc} actor @param {AskedQuestion} question @param {string} answer */
export const saveAnswer = (actor, question, answer) =>
  baseOf(actor).update(
    jsonFlagUpdate("answers", { ...answersOf(actor), [question.key]: { ...question, answer: answer.trim() } }),
  );
