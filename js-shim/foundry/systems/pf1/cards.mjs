// A spell's later rolls, from pf1's card: concentration, caster level and the delivery of a held charge.
/** @import { Actor, CheckOptions, Item, UseNote } from "./types" */
import { MODULE, messages, on } from "../../foundry.mjs";
import { runningOf } from "../../running.mjs";
import { spellId } from "../../spell-ids.mjs";
import { ownTerm } from "../shared.mjs";
import { addDeliveryButtons, castShownBy, isStillHeld, modeOfCard, ownCast } from "../third-edition/cards.mjs";
import { unstoredCopy } from "../third-edition/copies.mjs";
import { touchAction } from "../third-edition/touch.mjs";
import { factsOf, requestType } from "./items.mjs";

/** @param {Item} item */
const isMeleeWeapon = ({ type, system }) =>
  ["weapon", "attack"].includes(type) && system.actions?.some(({ actionType }) => actionType === "mwak");

/** The spell with a melee touch attack in that action, which most of pf1's own lack. @param {Item} spell @param {string} actionId */
function withTouchAttack(spell, actionId) {
  const actions = spell._source.system.actions?.map((action) =>
    action._id === actionId && action.actionType !== "msak"
      ? { ...action, actionType: "msak", touch: true, ability: { ...action.ability, attack: "str" } }
      : action,
  );
  return unstoredCopy(spell, { "system.actions": actions });
}

/** @param {MessageDoc} message @param {HTMLElement} card */
export function offerDelivery(message, card) {
  const cast = ownCast(message);
  const spell = /** @type {Item | undefined} */ (cast?.spell);
  const actionId = spell && touchAction(factsOf(spell))?.id;
  if (!cast || !spell || !actionId) return;

  /** @param {Item} [weapon] */
  const deliver = (weapon) => {
    const isCast = requestType(spell) === "cast";
    if (isCast && !isStillHeld(spell)) return undefined;
    /** The daemon does not know which abilities are running, so theirs is not booked. @type {UseNote} */
    const note = isCast ? { type: "cast", heldSpell: spell.id } : { type: undefined, penalty: cast.penalty };
    const options = { rollMode: `${cast.mode()}roll`, options: { [MODULE]: note } };
    return weapon ? weapon.use(options) : withTouchAttack(spell, actionId).use({ ...options, actionId, cost: 0 });
  };
  addDeliveryButtons(card, { weapons: () => spell.actor.items.filter(isMeleeWeapon), deliver });
}

/** A check from a card's button or menu names the card. One from the sheet belongs to no spell. @param {Actor} actor @param {CheckOptions} options */
function followCard(actor, options) {
  const { messageId, reference, item } = options;
  const message = messages().get(messageId ?? String(reference).split(".")[1]);
  const running = !message && item?.actor ? runningOf(actor, spellId(item)) : undefined;
  const cast = castShownBy(message);
  const penalty = cast?.actor === actor ? cast.penalty : running?.penalty;
  if (penalty) options.parts.push(...ownTerm(actor, penalty));
  const mode = message && cast ? modeOfCard(message, actor) : running?.mode;
  if (mode && mode !== "public") options.rollMode = `${mode}roll`;
}

export function followCards() {
  on("pf1PreActorRollConcentration", followCard);
  on("pf1PreActorRollCl", followCard);
}
