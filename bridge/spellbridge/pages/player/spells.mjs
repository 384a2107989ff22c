/** The main view: what waits for her, what is in force, and everything that she can cast. */

/** @import { Lasting, Offer } from "/js-shim/core/protocol" */
/** @import { Game, OwnCaster } from "./game.mjs" */
import { button, h, hint } from "/js-shim/core/forms/dom.mjs";
import { counted, duration } from "../console/parts/format.mjs";
import { decisions } from "./cards.mjs";
import { openOffer, REFERRAL_WORDS } from "./offer-panel.mjs";
import { openPanel } from "./panel.mjs";

/** A list longer than this gets a search box. */
export const LONG_LIST = 15;
const ROUND_SECONDS = 6;

/** @param {Lasting} spell */
const timeLeft = ({ seconds, in_rounds }) =>
  in_rounds ? counted(Math.ceil(seconds / ROUND_SECONDS), "round") : duration(seconds);

/** @param {Game} game @param {OwnCaster} caster @param {string} search */
export function spellsView(game, caster, search) {
  const wanted = search.trim().toLocaleLowerCase();
  /** @type {Map<string, HTMLElement[]>} */
  const groups = new Map();
  for (const offer of caster.castable.offers) {
    if (!offer.open && !offer.name.toLocaleLowerCase().includes(wanted)) continue;
    if (!groups.has(offer.group)) groups.set(offer.group, []);
    groups.get(offer.group)?.push(offerRow(game, caster, offer));
  }
  const { state, what } = game.referral;
  const lasting = caster.standing.lasting.map((spell) => lastingRow(game, caster, spell));
  return [
    state !== "none" && h("p", { class: "condition", role: "status" }, `${what}: ${REFERRAL_WORDS[state]}`),
    ...decisions(game, caster.standing),
    lasting.length > 0 && section("In force", lasting),
    ...[...groups].map(([name, rows]) => section(name, rows)),
    groups.size === 0 &&
      !caster.fault &&
      hint(wanted ? "No spell has that name." : "This sheet lists nothing to cast. Ask the GM."),
  ];
}

/** @param {string} name @param {HTMLElement[]} rows */
const section = (name, rows) =>
  h("section", { "aria-label": name }, h("h3", { dir: "auto" }, name), h("div", { class: "rows" }, rows));

/** @param {string} name @param {string} note */
const labelled = (name, note) => h("span", {}, h("bdi", {}, name), note && h("small", {}, note));

/** One that is not available still opens, to say why and to let her ask the GM.
 * @param {Game} game @param {OwnCaster} caster @param {Offer} offer */
function offerRow(game, caster, offer) {
  const label = [labelled(offer.open ? `${offer.name}…` : offer.name, offer.note), h("b", {}, offer.price)];
  return button(label, () => openOffer(game, caster, offer), { class: offer.available ? "row" : "row unavailable" });
}

/** @param {Game} game @param {OwnCaster} caster @param {Lasting} spell */
function lastingRow(game, caster, spell) {
  const note = [`${timeLeft(spell)} left`, spell.trigger && `ends when: ${spell.trigger}`].filter(Boolean).join(", ");
  const end = () =>
    openPanel(game, {
      title: spell.name,
      content: [h("p", {}, "Ending a spell costs nothing. In combat, do it on your own turn.")],
      action: {
        label: "End the spell",
        request: () => ({ type: "end_spell", caster: caster.sheet.id, spell: spell.id }),
      },
    });
  const canEnd = spell.kind === "lasting";
  return h(
    "div",
    { class: "row" },
    labelled(spell.name, note),
    canEnd && button("End", end, { "aria-label": `End ${spell.name}` }),
  );
}
