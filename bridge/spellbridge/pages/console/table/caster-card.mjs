/** @import { CasterState, Offer } from "/js-shim/core/protocol" */

import { byGroup, describeOffer } from "/js-shim/core/forms/offers.mjs";
import { button, fill, h, named } from "/pages/shared/elements.mjs";
import { levelUpButton } from "../add-caster/level-up.mjs";
import { ask } from "../daemon.mjs";
import { openCast } from "./cast-dialog.mjs";
import { openAdjust, openDetails } from "./caster-dialogs.mjs";
import { casterSummary } from "./caster-summary.mjs";
import { openPrepare } from "./prepare-dialog.mjs";
import { restCaster } from "./rest-dialog.mjs";

/** The cast dialog lists any offers beyond these. */
const MAX_CHIPS = 100;

/**
 * A short cut to the cast dialog. The Cast button reaches the same offers, so the keyboard skips it.
 * @param {Offer} offer
 * @param {() => unknown} open
 */
const chip = (offer, open) =>
  button([named(offer.name), offer.note && h("small", {}, offer.note)], open, {
    class: offer.available ? "chip" : "chip spent",
    tabindex: -1,
    title: describeOffer(offer),
  });

/** One caster's card. Its buttons outlive each update, so the keyboard keeps its place. @param {CasterState} caster */
export function casterCard(caster) {
  const cast = button("Cast", () => openCast(caster.standing), { class: "primary" });
  const prepare = button("Prepare", () => openPrepare(caster.standing), { hidden: true });
  const buttons = h(
    "footer",
    {},
    cast,
    prepare,
    button("Rest", () => restCaster(caster.standing)),
    button("Adjust", () => openAdjust(caster)),
    button("More", () => openDetails(caster)),
  );
  const summary = h("div", { class: "caster-body" });
  const chips = h("div", { class: "chips" });
  const levelUp = levelUpButton();
  const node = h("article", { class: "panel caster" }, summary, chips, buttons, levelUp.node);
  const focus = () => /** @type {HTMLElement} */ (buttons.querySelector("button:not([hidden])")).focus();

  async function loadOffers() {
    const castable = await ask({ type: "castable", caster: caster.standing.id });
    if (castable.type === "error") {
      // Any other error passes by itself, or with the caster. This one says what her sheet lacks.
      if (castable.code === "house_rules") fill(chips, h("p", { class: "problem" }, castable.message));
      return;
    }
    cast.hidden = castable.offers.length === 0;
    prepare.hidden = !castable.preparing?.length;
    const toChip = (/** @type {Offer} */ offer) => chip(offer, () => openCast(caster.standing, offer.id));
    const groups = byGroup(castable.offers.filter(({ open }) => !open).slice(0, MAX_CHIPS));
    const hadFocus = chips.contains(document.activeElement);
    fill(chips, ...groups.map(({ label, members }) => h("div", {}, h("small", {}, label), members.map(toChip))));
    if (hadFocus) focus();
  }

  // A table may have thousands of casters, so offers are fetched only once the card is on or near the screen.
  const whenInView = new IntersectionObserver(
    (sightings) => {
      if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
      whenInView.disconnect();
      loadOffers();
      levelUp.update(caster.sheet);
    },
    { rootMargin: "100% 0px" },
  );

  /** @param {CasterState} latest */
  function update(latest) {
    caster = latest;
    const hadFocus = summary.contains(document.activeElement);
    node.ariaLabel = caster.standing.name;
    node.classList.toggle("in-deficit", caster.standing.penalty < 0);
    node.classList.toggle("waiting", caster.standing.pending.length > 0);
    fill(summary, casterSummary(caster));
    whenInView.observe(node);
    if (hadFocus) focus();
  }

  update(caster);
  return { node, update, focus };
}
