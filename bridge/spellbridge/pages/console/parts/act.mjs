/** @import { Choice } from "/js-shim/core/protocol" */

import { h, row } from "/pages/shared/elements.mjs";
import { ask } from "../daemon.mjs";
import { closingButton, openDialog } from "./dialog.mjs";
import { notifyError } from "./notices.mjs";
import { requestDialog } from "./request-dialog.mjs";

/** @param {string} question @param {Choice[]} choices */
function askAgain(question, choices) {
  const buttons = choices.map(({ label, request }) => closingButton(label, () => act(request)));
  // The focus starts on the harmless button, so that a repeated key press agrees to nothing.
  const later = closingButton("Decide later", undefined, { autofocus: true });
  openDialog({ title: "Things have changed", body: [h("p", {}, question)], footer: [row(later, buttons)] });
}

/**
 * Sends a request that needs no form, and tells the GM if it fails.
 * @template {string} Type
 * @param {{type: Type} & Record<string, unknown>} request
 * @returns {Promise<import("../daemon.mjs").AnswerTo<Type> | undefined>} The answer, unless it was an error.
 */
export async function act(request) {
  const answer = await ask(request);
  if (answer.type !== "error") return /** @type {import("../daemon.mjs").AnswerTo<Type>} */ (answer);
  const refusal = /** @type {import("/js-shim/core/protocol").Refusal} */ (answer);
  if (refusal.choices) askAgain(refusal.message, refusal.choices);
  else if (!refusal.waivable) notifyError(refusal);
  else requestDialog({ title: "Refused", verb: "Try again", body: [], request: () => request, refusal });
}
