// The fields of a request that follow from the caster's sheet, and that a user cannot choose.
/** @import { CastableNow, Offer, Spell } from "../core/protocol" */
/** @import { Intent } from "./adapter" */
import { jsonFlag, t } from "./foundry.mjs";
import { SheetError } from "./sheet-errors.mjs";
import { adapter } from "./system.mjs";

/** @typedef {Fields & {spellbook?: string, spell?: Spell & {id: string}, situation?: Fields}} SheetFields */

/** The daemon's last answer to `castable`, which the acting tab keeps on the actor. @param {ActorDoc} actor @returns {Pick<CastableNow, "offers" | "forms" | "rests">} */
export function savedOffers(actor) {
  const { offers, forms, rests } = jsonFlag(actor, "offers");
  return {
    offers: Array.isArray(offers) ? offers.filter((offer) => offer?.request) : [],
    forms: Object(forms),
    rests: Array.isArray(rests) ? rests : [],
  };
}

/** A macro knows a spell only by its name, and may recall any spell. @param {Offer[]} offers @param {Intent} intent */
function offerFor(offers, { type, item, name }) {
  const types = type === "recall" ? [type, "cast"] : [type];
  const fitting = offers.filter(({ request, quote }) => types.includes(String(request.type)) || type === quote);
  const offer = fitting.find(({ id }) => id === item) ?? fitting.find((each) => each.name === name && !each.open);
  if (!offer) throw new SheetError(t("Error.NoItem"));
  return offer;
}

/** An offer's form may add to its spell, as "another spell" adds a name, and may name an item that pays. @param {Offer} offer @param {Fields} chosen */
function offeredFields({ request }, { spell, ability }) {
  const whole = spell || request.spell ? { ...Object(spell), ...Object(request.spell) } : undefined;
  return { ability, ...request, spell: whole };
}

/**
 * The request's fields but for `type` and `caster`: those that the user chose, and over them those of the sheet.
 * Throws `SheetError`.
 * @param {ActorDoc} actor @param {Intent} intent @param {Fields} chosen @param {Offer[]} offers
 * @returns {SheetFields}
 */
export function withSheetFields(actor, intent, chosen, offers) {
  const asked = intent.type === "recall" ? { ...intent, type: "cast" } : intent;
  const offered = adapter.usesOffers && offeredFields(offerFor(offers, intent), chosen);
  const { spell, spellbook, ability, levels, points, ...choices } = chosen;
  const fields = /** @type {SheetFields} */ ({ ...offered, ...choices, ...adapter.request(actor, asked) });
  if (fields.situation) fields.situation = { ...Object(chosen.situation), ...fields.situation };
  if (intent.type !== "recall") return fields;
  return { spellbook: fields.spellbook, spell: fields.spell, ability: fields.ability };
}

/** The same as this browser sees them. Empty if the sheet is at fault, which the acting tab will report. @param {ActorDoc} actor @param {Intent} intent @returns {SheetFields} */
export function localFields(actor, intent) {
  try {
    return withSheetFields(actor, intent, { spell: intent.spell, ability: intent.ability }, savedOffers(actor).offers);
  } catch {
    return {};
  }
}
