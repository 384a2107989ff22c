// Turns an intent into a request, and sends it. The request names the player, and the daemon's table of roles decides
// what she may ask for. The acting tab vouches only for what it knows itself: the sheet, the token and the GM's passes.
/** @import { Request } from "../../core/protocol" */
/** @import { Intent } from "../adapter" */
/** @import { SheetFields } from "../sheet-fields.mjs" */
import { casterId, requestId } from "../caster-ids.mjs";
import { HINDRANCES } from "../casters.mjs";
import { MODULE, setting, t } from "../foundry.mjs";
import { modeFor } from "../privacy.mjs";
import { SheetError } from "../sheet-errors.mjs";
import { withSheetFields } from "../sheet-fields.mjs";
import { adapter } from "../system.mjs";
import { isOnTurn, tellTime } from "./clock.mjs";
import { tabletop } from "./link.mjs";
import { asRefusal, fromSheet, put } from "./sheets.mjs";

/** @typedef {{name: string, id?: string, isGM?: boolean, isLate?: boolean}} Asker A debt has only a name. */

/** Requests that name no caster. */
export const ABOUT_THE_TABLE = ["undo", "amend", "blank"];
/** Requests that are as private as the cast that they follow, or that nobody sees. */
const WITHOUT_MODE = ["decide", "end_spell", "continue_spell", "show_caster", "castable"];
/** Requests that a token's statuses can hinder, and that the GM can wave through. */
const HINDERED = ["cast", "quote", "use_ability"];
/** Requests that say only what the sheet says, even if the intent names no item. */
const FROM_THE_SHEET = [...HINDERED, "recall", "regain", "focus_cast"];
/** Requests that do not depend on the round or the time, unless their spell has a duration. */
const UNTIMED = [...HINDERED, "rest", "adjust", "recall", "regain", "show_caster"];
/** An intent's own keys, and fields that only the acting tab may fill in. A browser never supplies dice. */
const NOT_CHOSEN = ["item", "mode", "details", "confirmed", "id", "caster", "player", "secret", "origin", "dice"];
/** The daemon drops a link that sends too much, and a debt would be sent again for ever. */
const MAX_CHARACTERS = 5000;

/** @param {Intent} intent @param {Asker} asker @returns {Fields} */
function chosenIn({ name, late, made, ...intent }, { isLate }) {
  const fields = {
    ...intent,
    name: ["continue_spell", "regain"].includes(intent.type) ? name : undefined,
    // Anyone who owns the actor could have written a debt, so it carries nobody's authority.
    ...(isLate && { late, made, free: undefined, waive: undefined, terms: undefined }),
  };
  const chosen = Object.entries(fields).filter(([key, value]) => value != null && !NOT_CHOSEN.includes(key));
  if (JSON.stringify(chosen).length > MAX_CHARACTERS) throw new SheetError(t("Error.Request"));
  return Object.fromEntries(chosen);
}

/**
 * For a late cast whose spell has since been taken off the sheet. An owner can write a debt, so it supplies nothing that
 * would make the spell free.
 * @param {Intent} intent @param {Fields} chosen @returns {SheetFields | undefined}
 */
function rememberedFields({ details }, { spell: _, ability, ...choices }) {
  const { spellbook, spell } = /** @type {SheetFields} */ (Object(details?.asItStood));
  if (!spell || JSON.stringify([spellbook, spell]).length > MAX_CHARACTERS) return undefined;
  return { ...choices, spellbook, spell: { id: spell.id, name: spell.name, level: spell.level } };
}

/** @param {ActorDoc} actor @param {Intent} intent @param {Asker} asker @param {Fields} chosen @returns {Promise<SheetFields>} */
async function readFields(actor, intent, { isLate }, chosen) {
  if (intent.item === undefined && !FROM_THE_SHEET.includes(intent.type)) return chosen;
  const offers = adapter.usesOffers ? (await tabletop.query({ type: "castable", caster: casterId(actor) })).offers : [];
  try {
    return fromSheet(actor, () => withSheetFields(actor, intent, chosen, offers));
  } catch (error) {
    const remembered = isLate && rememberedFields(intent, chosen);
    if (remembered) return remembered;
    throw error;
  }
}

/** The GM's permissions for this cast. They are used up when the entry that names them is applied. @param {ActorDoc} actor @param {Intent} intent @param {SheetFields} fields */
function passesFor(actor, intent, { spell, free, ability }) {
  const canBeFree = spell && !free && !ability && !spell.at_will && spell.level > 0;
  return setting("passes").filter(
    (pass) => pass.uuid === actor.uuid && (pass.free ? canBeFree : pass.item === intent.item),
  );
}

/** @param {ActorDoc} actor @param {Intent} intent @param {Asker} asker @returns {Promise<Request>} */
async function build(actor, intent, asker) {
  const { type } = intent;
  const chosen = chosenIn(intent, asker);
  const fields = await readFields(actor, intent, asker, chosen);
  /** @type {Request} */
  const request = { ...fields, type, caster: casterId(actor) };
  /** @type {Record<string, string | undefined>} */
  const origin = { mode: modeFor(actor, String(intent.mode ?? "public")), user: asker.id };
  const granted = fields.free && !chosen.free ? ["free"] : [];

  if (HINDERED.includes(type)) {
    const hindrances = Object.keys(HINDRANCES).filter((id) => actor.statuses.has(`${MODULE}-${id}`));
    request.situation = { ...fields.situation, ...Object.fromEntries(hindrances.map((id) => [id, true])) };
    const passes = passesFor(actor, intent, fields);
    origin.pass = passes.map(({ id }) => id).join(" ") || undefined;
    granted.push(...passes.map(({ free }) => (free ? "free" : "waive")));
    if (asker.isLate) granted.push("settle");
    else if (type === "cast" && !fields.terms) request.only_plain = true;
  }
  for (const field of granted) request[field] = true;
  if (!WITHOUT_MODE.includes(type)) Object.assign(request, { origin, secret: origin.mode !== "public" });
  if (type === "end_spell") request.on_turn = asker.isGM || isOnTurn(casterId(actor));
  if (!asker.isGM) request.player = { name: asker.name, casters: [casterId(actor)], granted };
  // A late continuation was made before the time that has passed since, which may have ended its spell.
  if (fields.spell?.seconds || !(asker.isLate || UNTIMED.includes(type))) await tellTime();
  return request;
}

/**
 * Puts the sheet and sends the request. Resolves with the answer.
 * @param {ActorDoc | undefined} actor @param {Intent} intent @param {string} nonce @param {Asker} asker
 */
export async function book(actor, intent, nonce, asker) {
  const id = requestId(actor, nonce);
  try {
    if (!actor || ABOUT_THE_TABLE.includes(intent.type)) {
      const player = asker.isGM ? undefined : { name: asker.name, casters: [] };
      return await tabletop.request({ ...chosenIn(intent, asker), type: intent.type, id, player });
    }
    await put(actor);
    return await tabletop.request({ ...(await build(actor, intent, asker)), id });
  } catch (error) {
    return asRefusal(error);
  }
}
