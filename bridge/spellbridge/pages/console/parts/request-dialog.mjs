/** Dialogs that make one request. Each stays open, with all that was typed, until the daemon accepts it. */

/** @import { FromDaemon, Refusal, Request } from "/js-shim/core/protocol" */
/** @import { Child } from "/pages/shared/elements.mjs" */
import { explain } from "/js-shim/core/forms/faults.mjs";
import { refusalBox } from "/js-shim/core/forms/refusal.mjs";
import { h } from "/pages/shared/elements.mjs";
import { ask, OFFLINE } from "../daemon.mjs";
import { on, store } from "../store.mjs";
import { submitDialog } from "./submit-dialog.mjs";

/**
 * What a dialog needs of its form. The shared cast and prepare forms have this shape.
 * @typedef {object} Form
 * @property {HTMLElement} element
 * @property {() => Request} request
 * @property {(answer: any) => void} show Gets an answer that did not accept the request.
 * @property {() => boolean} [isReady]
 * @property {HTMLElement} [footer]
 */

/**
 * @typedef {object} Options
 * @property {string} title
 * @property {string} verb The label of the button that sends the request.
 * @property {boolean} [large]
 * @property {boolean} [long] It takes a while to fill in, so a stray key must not close or send it.
 * @property {(answer: FromDaemon) => void} [onAccepted]
 */

const NOT_ACCEPTED = ["error", "question", "quote"];

/** Call the result's `update` when the form's `isReady` may have changed. @param {Options & {form: Form}} options */
export function formDialog({ title, verb, form, large, long, onAccepted }) {
  const offline = h("p", { class: "problem", role: "alert" });
  const parts = { body: [form.element], footer: [offline, form.footer], read: long ? form.request : undefined };
  const opened = submitDialog({ title, verb, large, ...parts, onSubmit: send });

  async function send() {
    const answer = await opened.sending((cancelled) => ask(form.request(), cancelled));
    if (!opened.dialog.open) return;
    if (answer.type === "error" && answer.code === OFFLINE) offline.textContent = answer.message;
    else if (NOT_ACCEPTED.includes(answer.type)) form.show(answer);
    else {
      opened.dialog.close();
      onAccepted?.(answer);
    }
  }

  // A form with a faulty field keeps its button, since pressing it makes the browser point at that field.
  function update() {
    opened.submit.disabled = opened.form.matches(":valid") && form.isReady?.() === false;
  }

  opened.form.addEventListener("input", update);
  on("online", () => store.online && offline.replaceChildren(), opened.closed);
  update();
  return { ...opened, update };
}

/**
 * A dialog of plain fields. A refusal that the GM may overrule adds a tick box.
 * @param {Options & Pick<Form, "request" | "isReady"> & {
 *   body: Child[], refusal?: Refusal, onRefused?: (refusal: Refusal) => void
 * }} options `refusal` is the answer that made the dialog necessary.
 */
export function requestDialog({ body, request, isReady, refusal, onRefused, ...options }) {
  const problem = refusalBox(true);
  const element = h("div", { class: "stack" }, body);

  /** @param {Refusal} error */
  function show(error) {
    const { words, point } = explain(element, error.message);
    problem.show(words, error.waivable);
    point();
    onRefused?.(error);
  }

  const waived = () => ({ ...request(), ...(problem.isWaived() && { waive: true }) });
  const opened = formDialog({ ...options, form: { element, footer: problem.node, request: waived, isReady, show } });
  element.addEventListener("input", () => problem.isWaived() && problem.show());
  if (refusal) show(refusal);
  return opened;
}
