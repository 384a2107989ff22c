// One cast, from a typed name to an entry. All that it knows of a rule system is what the daemon describes.
/** @import { AnyQuote, CastableNow, Field, Offer, Standing } from "../../core/protocol" */
/** @import { Intent, Reply } from "../types" */
/** @import { Send } from "./replies.mjs" */

import { quoteReply } from "./quote-card.mjs";
import { fieldReply, menuReply, refusalReply, replyTo, whichReply } from "./replies.mjs";
import { BadOption, filledIn, offersMeant, settingsFor } from "./typed-cast.mjs";

/** The requests that the protocol lets a tabletop settle late. */
const SETTLED_LATE = ["cast", "use_ability"];

/**
 * Resolves with nothing if an entry is the answer.
 * @param {Intent} intent
 * @param {Standing} caster
 * @param {CastableNow} castable
 * @param {Send} send
 * @returns {Promise<Reply | undefined>}
 */
export async function cast(intent, caster, { offers, forms }, send) {
  if (!intent.spell && !intent.offer) return menuReply(intent, offers);
  const meant = offersMeant(offers, intent);
  if (!meant.length) {
    const advice = "For a spell that is not listed, give its level: !cast Fireball --level 3";
    return refusalReply(intent, { message: `${caster.name} has no spell named ${intent.spell}. ${advice}` });
  }
  if (meant.length > 1) return whichReply(intent, meant);
  const [offer] = meant;
  try {
    const reply = await castOffer(intent, offer, forms[offer.form] ?? [], send);
    return reply && { ...reply, resume: { offer: offer.id } };
  } catch (error) {
    if (error instanceof BadOption) return refusalReply(intent, error);
    throw error;
  }
}

/** @param {Intent} intent @param {Offer} offer @param {Field[]} form @param {Send} send */
async function castOffer(intent, offer, form, send) {
  const { request, missing, unknown } = filledIn(offer, form, intent);
  if (missing) return fieldReply(intent, missing);
  if (intent.late && SETTLED_LATE.includes(request.type)) request.settle = true;
  const askQuote = () => send({ ...request, ...intent.fields, type: offer.quote ?? "" });
  if (unknown.length) {
    const first = offer.quote ? await askQuote() : undefined;
    if (first && first.type !== "quote") return replyTo(intent, first);
    Object.assign(request, settingsFor(unknown, form, first?.view));
  }

  let { terms } = intent;
  if (offer.quote && terms === undefined) {
    const quote = await askQuote();
    if (quote.type !== "quote") return replyTo(intent, quote);
    const needsNoAnswer = quote.view.ready && (request.settle || isPlain(quote, intent));
    if (!needsNoAnswer && !intent.forced) return quoteReply(intent, quote, form);
    terms = quote.terms;
  }
  const answer = await send({ ...request, ...intent.fields, terms: (!request.settle && terms) || undefined });
  if (answer.type !== "quote") return replyTo(intent, answer);
  return { ...quoteReply(intent, answer, form), headline: "Things have changed. Not cast until you choose again" };
}

/** The daemon says that there is nothing to confirm, or there are no terms and she has picked her row. @param {AnyQuote} quote @param {Intent} intent */
function isPlain(quote, { options, fields, isChoosing }) {
  if ("confirm" in quote) return !quote.confirm && !isChoosing;
  const [first, ...others] = quote.view.table?.rows ?? [];
  const picksRow = (/** @type {string} */ key) => others.some(({ set }) => set?.[key] !== first.set?.[key]);
  return !quote.terms && Object.keys({ ...options, ...fields }).some(picksRow);
}
