/** The main view: what waits for her, what is in force, and everything that she can cast. */

/** @import { Offer } from "/js-shim/core/protocol" */
/** @import { Child } from "/js-shim/core/forms/dom.mjs" */
/** @import { Game, OwnCaster } from "./game.mjs" */
import { button, h, hint } from "/js-shim/core/forms/dom.mjs";
import { byGroup } from "/js-shim/core/forms/offers.mjs";
import { spellsInForce } from "/pages/shared/caster-parts.mjs";
import { decisions } from "./cards.mjs";
import { openOffer, REFERRAL_WORDS } from "./offer-panel.mjs";
import { openPanel } from "./panel.mjs";

/** A list longer than this gets a search box. */
export const LONG_LIST = 15;

/** @param {Game} game @param {OwnCaster} caster @param {string} search */
export function spellsView(game, caster, search) {
  const wanted = search.trim().toLocaleLowerCase();
  const groups = byGroup(
    caster.castable.offers.filter(({ open, name }) => open || name.toLocaleLowerCase().includes(wanted)),
  );
  const toRow = (/** @type {Offer} */ offer) => offerRow(game, caster, offer);
  const { state, what } = game.referral;
  const lasting = spellsInForce(caster.standing, game.round).map((spell) => lastingRow(game, caster, spell));
  return [
    state !== "none" && h("p", { class: "status", role: "status" }, `${what}: ${REFERRAL_WORDS[state]}`),
    ...decisions(game, caster.standing),
    lasting.length > 0 && section("In force", lasting),
    ...groups.map(({ label, members }) => section(label, members.map(toRow))),
    groups.length === 0 &&
      !caster.fault &&
      hint(wanted ? "No spell has that name." : "This sheet lists nothing to cast. Ask the GM."),
  ];
}

/** @param {string} name @param {Child[]} rows @param {Child} [note] */
export const section = (name, rows, note) =>
  h("section", { "aria-label": name }, h("h3", { dir: "auto" }, name), h("div", { class: "rows" }, rows, note));

/** @param {string} name @param {string} note */
const labelled = (name, note) => h("span", {}, h("bdi", {}, name), note && h("small", {}, note));

/**
 * One that is not available still opens, to say why and to let her ask the GM.
 * @param {Game} game @param {OwnCaster} caster @param {Offer} offer
 */
function offerRow(game, caster, offer) {
  const label = [labelled(offer.open ? `${offer.name}…` : offer.name, offer.note), h("b", {}, offer.price)];
  return button(label, () => openOffer(game, caster, offer), { class: offer.available ? "row" : "row unavailable" });
}

/** @param {Game} game @param {OwnCaster} caster @param {{id: string, name: string, terms: string}} spell */
function lastingRow(game, caster, spell) {
  const end = () =>
    openPanel(game, {
      title: spell.name,
      content: [h("p", {}, "Ending a spell costs nothing. In combat, do it on your own turn.")],
      action: {
        label: "End the spell",
        request: () => ({ type: "end_spell", caster: caster.sheet.id, spell: spell.id }),
      },
    });
  const endButton = button("End", end, { "aria-label": `End ${spell.name}` });
  return h("div", { class: "row" }, labelled(spell.name, spell.terms), endButton);
}
