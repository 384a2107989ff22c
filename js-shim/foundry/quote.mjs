// The dialog that confirms a cast. It draws the quote as the daemon describes it, and follows the caster while it is open.
/** @import { AnyQuote } from "../core/protocol" */
/** @import { Intent } from "./adapter" */
import { fill, h } from "../core/forms/dom.mjs";
import { quoteView } from "../core/forms/quote-view.mjs";
import { isRehearsal } from "./caster-ids.mjs";
import { choose } from "./dialogs.mjs";
import { html, onActorChange, t } from "./foundry.mjs";
import { inquire } from "./relay.mjs";

/** Figures that change under the pointer must be seen before they can be agreed to. */
const READING_MS = 700;

/**
 * Resolves with the fields that she chose and the `terms` that she saw, or undefined if she cancels.
 * @param {AnyQuote} first
 * @param {{actor: ActorDoc, intent: Intent, title: string}} cast
 * @returns {Promise<Fields | undefined>}
 */
export async function confirmQuote(first, { actor, intent: { terms: agreed, ...intent }, title }) {
  if (isRehearsal(actor)) return { terms: first.terms };
  const notice = h("p", { class: "spellbridge-failed", role: "status" }, agreed ? t("Quote.Changed") : "");
  const box = h("div");
  /** @type {HTMLButtonElement[]} */
  let buttons = [];
  /** @type {Fields} */
  let chosen = {};
  let quote = first;
  let latestQuery = 0;

  /** @param {{isBusy: boolean}} state */
  function drawButtons({ isBusy }) {
    for (const button of buttons) {
      button.hidden = (button.dataset.action === "overdraw") !== Boolean(quote.view.warning);
      button.disabled = Boolean(button.hidden) || isBusy || !quote.view.ready;
    }
  }

  /** @param {AnyQuote} fresh */
  function draw(fresh) {
    if (!box.firstChild || JSON.stringify(fresh.view) !== JSON.stringify(quote.view)) {
      const focused = box.querySelector("input:focus")?.getAttribute("value");
      // The window's title already names the spell.
      fill(box, quoteView({ ...fresh.view, title: "" }, requote));
      [...box.querySelectorAll("input")].find(({ value }) => value === focused)?.focus();
    }
    quote = fresh;
  }

  /** @param {Fields} [set] What she has just chosen. Without it, the caster has changed. */
  async function requote(set) {
    const query = ++latestQuery;
    if (set) drawButtons({ isBusy: true });
    const isOwnChange = Boolean(set) || buttons.every(({ disabled }) => disabled);
    chosen = { ...chosen, ...set };
    let answer = await inquire(actor, { ...intent, ...chosen, type: "quote" });
    if (query === latestQuery && answer?.type === "error") {
      // An earlier choice may no longer be open, such as a discard that has since been cast.
      chosen = {};
      answer = await inquire(actor, { ...intent, discard: undefined, type: "quote" });
    }
    if (query !== latestQuery) return;
    if (answer?.type === "error") fill(notice, answer.message);
    if (answer?.type === "quote") {
      const isNews = !isOwnChange && answer.terms !== quote.terms;
      if (isNews || set) fill(notice, isNews && t("Quote.Changed"));
      draw(answer);
      if (isNews) {
        drawButtons({ isBusy: true });
        await new Promise((resolve) => setTimeout(resolve, READING_MS));
      }
    }
    // With no answer she may still go on: the daemon checks the terms, or else the cast can be settled later.
    if (query === latestQuery) drawButtons({ isBusy: false });
  }

  /** @param {HTMLElement} dialog */
  function onRender(dialog) {
    dialog.querySelector(".dialog-content")?.replaceChildren(notice, box);
    buttons = [...dialog.querySelectorAll("button")].filter(({ dataset }) =>
      /^(cast|overdraw)$/.test(dataset.action ?? ""),
    );
    draw(quote);
    drawButtons({ isBusy: false });
  }

  const closed = new AbortController();
  onActorChange(actor, () => requote(), closed.signal);
  const actions = first.view.warning ? ["overdraw", "cast", "cancel"] : ["cast", "overdraw", "cancel"];
  const pressed = await choose(title, html`<div></div>`, actions, { width: 480, onRender });
  closed.abort();
  latestQuery++;
  // What is shown as selected is agreed to, even if she never touched it.
  const selected = quote.view.choices.flatMap(({ options }) => options.filter((option) => option.selected));
  const shown = Object.assign({ discard: undefined }, ...selected.map(({ set }) => set));
  return pressed ? { ...shown, ...chosen, terms: quote.terms } : undefined;
}
