/** What needs the GM whichever page is open: a lost connection, a request to pair, and refusals that players pass on. */

import { button, fill, h, named } from "/pages/shared/elements.mjs";
import { NOT_ANSWERING } from "/pages/shared/format.mjs";
/** @import { Presence } from "/js-shim/core/protocol" */
import { act } from "./parts/act.mjs";
import { store, watch, watchValue } from "./store.mjs";

/** @param {Presence["pairings"][number]} pairing */
function pairingBanner({ code, name, origin }) {
  const answer = (/** @type {boolean} */ allow) => () => act({ type: "approve", code, allow });
  const asks = " asks to pair. Approve only if it shows this code.";
  return h(
    "div",
    { class: "banner request" },
    h("b", { class: "code" }, code),
    h("p", {}, h("b", {}, named(name)), origin && ` at ${origin}`, asks),
    button("Approve", answer(true), { class: "primary" }),
    button("Decline", answer(false)),
  );
}

/** @param {Presence["referrals"][number]} passedOn */
function referralBanner({ referral, player, caster, what, reason }) {
  const answer = (/** @type {boolean} */ allow) => () => act({ type: "answer_referral", referral, allow });
  return h(
    "div",
    { class: "banner request" },
    h("p", {}, h("b", {}, named(player)), " asks for ", named(caster), "'s ", named(what), ". ", named(reason)),
    button("Wave it through", answer(true), { class: "primary" }),
    button("Refuse", answer(false)),
  );
}

export function banners() {
  const away = h("div", { class: "banner away" }, NOT_ANSWERING);
  const requests = h("div", { class: "requests" });
  const asked = () => [store.presence.pairings, store.presence.referrals];
  watchValue(["presence"], asked, () => {
    const { pairings, referrals } = store.presence;
    fill(requests, !store.isCoGm && pairings.map(pairingBanner), referrals.map(referralBanner));
  });
  watch(["online"], () => {
    away.hidden = store.online;
    requests.hidden = !store.online;
  });
  return h("div", { class: "banners", role: "alert" }, away, requests);
}
