// A spell's later rolls, from D35E's card: spell resistance, concentration and the delivery of a held charge.
/** @import { Mode } from "../../adapter" */
/** @import { Actor, Game, Item } from "./types" */
import { t } from "../../foundry.mjs";
import { ownPenalty, ownTerm } from "../shared.mjs";
import { addButtons, addDeliveryButtons, castShownBy, isStillHeld, ownCast } from "../third-edition/cards.mjs";
import { unstoredCopy } from "../third-edition/copies.mjs";
import { touchAction } from "../third-edition/touch.mjs";
import { deliver } from "./casts.mjs";
import { factsOf, requestType } from "./items.mjs";
import { watched } from "./messages.mjs";

/** The defender rolls the caster level check, from a figure on the button that no buff reaches. @param {MessageDoc} message @param {HTMLElement} card */
function lowerPenetration(message, card) {
  const penalty = castShownBy(message)?.penalty;
  if (!penalty) return;
  for (const { dataset } of /** @type {NodeListOf<HTMLElement>} */ (card.querySelectorAll("[data-spellpen]"))) {
    dataset.spellpen = String(Number(dataset.spellpen) + penalty);
  }
}

/** D35E's own check belongs to no spell. @param {Actor} actor @param {{penalty: number, mode: Mode}} cast */
function concentrate(actor, { penalty, mode }) {
  const { DicePF } = /** @type {Game} */ (/** @type {unknown} */ (game)).D35E;
  const check = {
    parts: ["@skill", ...ownTerm(actor, penalty)],
    data: { skill: actor.system.skills.coc.mod },
    title: game.i18n.localize("D35E.ConcentrationCheck"),
    speaker: ChatMessage.getSpeaker({ actor: /** @type {never} */ (actor) }),
  };
  return watched(actor, { mode, hasHappened: false }, () => DicePF.d20Roll(check));
}

/** The spell with a melee touch attack, which some of D35E's own lack. @param {Item} spell */
function withTouchAttack(spell) {
  const attack = { "system.actionType": "msak", "system.ability": { attack: "str", vsTouchAc: true } };
  return spell.system.actionType === "msak" ? spell : unstoredCopy(spell, attack);
}

/** @param {MessageDoc} message @param {HTMLElement} card */
export function onRenderCard(message, card) {
  lowerPenetration(message, card);
  const cast = ownCast(message);
  if (!cast) return;
  const spell = /** @type {Item} */ (cast.spell);
  const { actor } = spell;
  const { penalty } = cast;
  if (ownPenalty(actor, penalty)) {
    const onclick = () => concentrate(actor, { penalty, mode: cast.mode() });
    addButtons(card, [{ label: t("D35e.Concentration"), onclick }]);
  }
  if (!touchAction(factsOf(spell))) return;
  addDeliveryButtons(card, {
    weapons: () => actor.itemTypes.attack.filter(({ system }) => system.actionType === "mwak"),
    deliver: (weapon) =>
      (requestType(spell) !== "cast" || isStillHeld(spell)) &&
      deliver(weapon ?? withTouchAttack(spell), { spell, penalty, mode: cast.mode() }),
  });
}
