/** Casting a spell or using an ability: the shared form, and passing its refusal to the GM. */

/** @import { Offer } from "/js-shim/core/protocol" */
/** @import { Game, OwnCaster } from "./game.mjs" */
import { castForm } from "/js-shim/core/forms/cast-form.mjs";
import { detailsOf, verbOf } from "/js-shim/core/forms/offers.mjs";
import { button, fill, h, hint, whenChanged } from "/pages/shared/elements.mjs";
import { openPanel } from "./panel.mjs";

export const REFERRAL_WORDS = {
  waiting: "Waiting for the GM…",
  allowed: "The GM allows it, this once.",
  declined: "The GM says no.",
};

/** @param {Game} game @param {OwnCaster} caster @param {Offer} offer */
export function openOffer(game, caster, offer) {
  const { connection } = game;
  const hasOwnDice = connection.welcome?.own_dice;
  const fields = (caster.castable.forms[offer.form] ?? []).filter(({ kind }) => hasOwnDice || kind !== "dice");
  const form = castForm({ offer, fields, isGm: false, quote: (query) => connection.request(query), onChange: draw });
  const referral = h("div", { class: "referral" });
  let [revision, lastReferral, wasOpen] = [game.revision, game.referral, game.isOpen];
  let hasAsked = false;
  let problem = "";

  /** @param {string} [refused] The id of the refused request. Without one, she withdraws her question. */
  async function askGm(refused) {
    const answer = await connection.request({ type: "ask_gm", refused }).catch((error) => error);
    hasAsked = answer.type === "done";
    problem = hasAsked ? "" : answer.message;
    draw();
  }

  const drawReferral = whenChanged(
    (/** @type {string} */ news, /** @type {Record<string, boolean>} */ { mayAsk, isWaiting }) => {
      const ask = mayAsk && button("Ask the GM to wave it through", () => askGm(form.refusal()?.id));
      fill(referral, news && hint(news), ask, isWaiting && button("Withdraw the question", () => askGm()));
    },
  );

  function draw() {
    const state = hasAsked || game.referral.what === offer.name ? game.referral.state : "none";
    const mayAsk = Boolean(form.refusal()?.waivable) && state !== "waiting" && (state !== "allowed" || !!offer.quote);
    // If she is refused although the GM said yes, this is another refusal than the one that was allowed.
    const news = state === "none" || (state === "allowed" && mayAsk) ? problem : REFERRAL_WORDS[state];
    drawReferral(news, { mayAsk, isWaiting: state === "waiting" });
    panel.update();
  }

  const panel = openPanel(game, {
    title: offer.name,
    // Without a quote, nothing else would say what it costs.
    content: [!offer.quote && detailsOf(offer) && hint(detailsOf(offer)), form.element],
    pinned: referral,
    holdsInput: offer.open,
    action: {
      label: verbOf(offer),
      request: form.request,
      isReady: form.isReady,
      onRefused: form.show,
    },
    onChange() {
      const isAllowed = game.referral !== lastReferral && game.referral.state === "allowed";
      const isStale = game.revision !== revision || (game.isOpen && !wasOpen);
      [revision, lastReferral, wasOpen] = [game.revision, game.referral, game.isOpen];
      if (game.isOpen && (isAllowed || isStale)) form.refresh();
      draw();
    },
  });
}
