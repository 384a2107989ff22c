/** The one form for anything that a caster can do: the fields that the daemon describes, around a live quote. */

/** @import { Field, Offer } from "../protocol" */
import { describedFields } from "./described-fields.mjs";
import { fill, h } from "./dom.mjs";
import { explain } from "./faults.mjs";
import { choiceGroup, quoteView } from "./quote-view.mjs";
import { refusalBox } from "./refusal.mjs";
import { loadStylesheet } from "./stylesheet.mjs";

/** @typedef {{type: string} & Record<string, any>} Message */

const MOVED = "The figures have just changed.";
const CHANGED = "Things have changed, so nothing was cast. Check the new figures and try again.";

/**
 * The caller supplies the buttons. It sends `request()` when `isReady()`, passes any answer but an entry to `show`,
 * and calls `refresh()` whenever the caster changes. The form asks for its first quote by itself.
 * @param {object} options
 * @param {Offer} options.offer
 * @param {Field[]} options.fields
 * @param {boolean} options.isGm
 * @param {(request: Message) => Promise<any>} options.quote Sends a query. If it rejects, the form shows why.
 * @param {() => void} [options.onChange] Called when `isReady()` or `refusal()` may have changed.
 * @param {Record<string, unknown>} [options.entered] Another form's `entered()`, to keep it across a change of spell.
 */
export function castForm({ offer, fields, isGm, quote, onChange, entered = {} }) {
  loadStylesheet();
  const allowed = fields.filter((field) => isGm || !field.gm_only);
  const controls = describedFields(allowed, offer.request, entered);
  const problem = refusalBox(isGm);
  const notice = h("p", { class: "sb-warning", role: "status" });
  const quoteBox = h("div", { class: "slot", "aria-live": "polite" });
  const question = h("div", { class: "slot" });
  const parts = [controls.required, notice, quoteBox, question, problem.node, ...controls.optional];
  const element = h("div", { class: "sb-form sb-cast-form", input: onInput }, parts);

  /** Fields that were chosen in the quote and have no control, such as the discard. @type {Record<string, unknown>} */
  let chosen = {};
  /** The quote on screen. Only its terms are ever agreed to. @type {Message | undefined} */
  let shown;
  /** @type {Message | undefined} */
  let refusal;
  let latestQuery = 0;

  const isValid = () => !element.querySelector(":is(input, select):invalid");
  const waiver = () => (problem.isWaived() ? { waive: true } : {});

  /** @param {Event} event */
  function onInput({ target }) {
    if (!(target instanceof Element) || target.matches("[type=radio]")) return;
    // With no quote to ask, nothing says that the same refusal still stands.
    if (!offer.quote && !problem.node.contains(target)) drawRefusal();
    afterEdit();
  }

  /** @param {Record<string, unknown>} set */
  function choose(set) {
    for (const [key, value] of Object.entries(set)) if (!controls.write(key, value)) chosen[key] = value;
    afterEdit();
  }

  function afterEdit() {
    notice.textContent = "";
    requote();
  }

  /** The figures may change while she reads them, so that is pointed out. */
  async function refresh() {
    const agreed = shown?.terms;
    const isLatest = await requote();
    if (isLatest && agreed && shown && shown.terms !== agreed) notice.textContent ||= MOVED;
  }

  /** @param {Message} [answer] */
  function drawQuote(answer) {
    const isSame = JSON.stringify(answer?.view) === JSON.stringify(shown?.view);
    shown = answer;
    if (isSame) return;
    const focused = quoteBox.querySelector("input:focus")?.getAttribute("value");
    const scrolled = quoteBox.querySelector(".sb-odds")?.scrollTop ?? 0;
    fill(quoteBox, answer && quoteView(answer.view, choose));
    quoteBox.querySelector(".sb-odds")?.scrollTo({ top: scrolled });
    [...quoteBox.querySelectorAll("input")].find(({ value }) => value === focused)?.focus();
  }

  /** @param {Message} [answer] */
  function drawRefusal(answer) {
    refusal = answer?.type === "error" ? answer : undefined;
    problem.show(refusal && explain(element, refusal.message).words, refusal?.waivable);
  }

  /** @param {Record<string, unknown>} more @returns {Promise<Message>} */
  const ask = (more) =>
    quote({ ...controls.request({ dice: false }), ...more, type: String(offer.quote) }).catch((error) => ({
      type: "error",
      message: error.message,
    }));

  /** Resolves with true if it drew an answer, and no later query overtook it. */
  async function requote() {
    const query = ++latestQuery;
    if (!offer.quote || !isValid()) {
      if (!refusal?.waivable) drawRefusal();
      onChange?.();
      return;
    }
    // The first quote is never waived, so that a new refusal is seen.
    let answer = await ask(chosen);
    if (answer.type === "error" && Object.keys(chosen).length) {
      // An earlier choice may no longer be open, such as a discard that has since been cast.
      const without = await ask({});
      if (query === latestQuery && without.message !== answer.message) [answer, chosen] = [without, {}];
    }
    if (query !== latestQuery) return;
    drawRefusal(answer);
    if (problem.isWaived()) answer = await ask({ ...chosen, ...waiver() });
    if (query !== latestQuery) return;
    if (answer.type === "error") drawRefusal(answer);
    drawQuote(answer.type === "quote" ? answer : undefined);
    onChange?.();
    return true;
  }

  /** Shows an answer to `request()`: a fresh quote, a question or an error. @param {Message} answer */
  function show(answer) {
    latestQuery++;
    if (answer.type === "quote") {
      drawQuote(answer);
      notice.textContent = CHANGED;
    } else if (answer.type === "question") {
      /** @param {{id: string, name: string}} option */
      const toOption = ({ id, name }) => ({ label: name, set: { [answer.field]: id }, selected: false });
      fill(question, choiceGroup({ label: answer.message, options: answer.options.map(toOption) }, choose));
    } else {
      drawRefusal(answer);
      problem.node.scrollIntoView({ block: "nearest" });
    }
    onChange?.();
  }

  // Deferred, so that `onChange` is not called before the caller has the form.
  queueMicrotask(requote);
  return {
    element,
    refresh,
    show,
    isReady: () => isValid() && (!offer.quote || Boolean(shown?.view.ready)),
    /** The error on screen, if any. A player may pass a waivable one on to the GM. */
    refusal: () => refusal,
    /** What was entered, apart from the description of the spell itself. */
    entered: () => Object.fromEntries(Object.entries(controls.entered()).filter(([key]) => !key.startsWith("spell."))),
    /** @returns {Message} */
    request: () => ({
      type: offer.request.type,
      ...controls.request({ dice: true }),
      ...chosen,
      ...waiver(),
      ...(shown?.terms && { terms: shown.terms }),
    }),
  };
}
