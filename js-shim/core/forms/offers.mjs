/** Lists of what a caster can do. */

/** @import { Offer } from "../protocol" */
import { h } from "./dom.mjs";

/** @param {Offer[]} offers */
export function byGroup(offers) {
  const labels = [...new Set(offers.map(({ group }) => group))];
  return labels.map((label) => ({ label, members: offers.filter(({ group }) => group === label) }));
}

/** @param {Offer} offer */
export const detailsOf = ({ price, note }) => [price, note].filter(Boolean).join(", ");

/** @param {Offer} offer */
export const describeOffer = (offer) => (detailsOf(offer) ? `${offer.name} (${detailsOf(offer)})` : offer.name);

/** The label of the button that sends it. @param {Offer} offer */
export const verbOf = ({ request }) => (String(request.type).endsWith("cast") ? "Cast" : "Use");

/** The contents of a `select`, whose values are the offers' ids. @param {Offer[]} offers */
export function optionGroups(offers) {
  const option = (/** @type {Offer} */ offer) => h("option", { value: offer.id }, describeOffer(offer));
  return byGroup(offers).map(({ label, members }) => h("optgroup", { label }, members.map(option)));
}
