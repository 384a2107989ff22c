// Finds which of the daemon's offers a typed name means, and fills in the offer's form from typed options.
/** @import { Field, Offer, QuoteView, Request } from "../../core/protocol" */
/** @import { Intent } from "../types" */
import { folded } from "../pipe/names.mjs";

/** Something typed that the form cannot take. The message is for the person who typed it. */
export class BadOption extends Error {}

/** @param {Offer} offer */
const levelOf = ({ request }) => /** @type {{level?: number} | undefined} */ (request.spell)?.level;

/** A class's name is at the start of its offers' group. @param {Offer} offer @param {string} book */
const isInBook = ({ group, request }, book) =>
  request.spellbook === book || `${folded(group)},`.startsWith(`${folded(book)},`);

/** @param {Offer} offer */
export const isContinuation = ({ request }) => request.type === "continue_spell";

/** Narrows a list, unless that leaves nothing. @param {Offer[]} offers @param {(offer: Offer) => boolean} isWanted */
const preferring = (offers, isWanted) => (offers.some(isWanted) ? offers.filter(isWanted) : offers);

/**
 * With a level, a spell need not be listed. A spell that still runs may also be continued.
 * @param {Offer[]} offers
 * @param {Intent} intent
 */
export function offersMeant(offers, { offer: id, spell, level, book, forced, posted }) {
  const chosen = offers.filter((offer) => offer.id === id);
  if (chosen.length) return chosen;
  const alike = offers.filter(({ name, open }) => !open && folded(name) === folded(spell));
  // An item's offers are named for the item and for what it would give back.
  const items = offers.filter(({ name, request }) => request.ability && folded(name).startsWith(folded(spell)));
  if (!alike.length && !posted && level === undefined) return items;
  const [continuations, named] = [alike.filter(isContinuation), alike.filter((offer) => !isContinuation(offer))];
  const listed = named.filter((offer) => level === undefined || levelOf(offer) === level);
  const casts = listed.length || level === undefined ? listed : offers.filter(({ open }) => open);
  const meant = preferring(casts, (offer) => !!book && isInBook(offer, book));
  return forced ? [...meant, ...continuations].slice(0, 1) : [...continuations, ...meant];
}

/** The option that sets a field is named for the end of its path. @param {Field} field */
export const optionFor = ({ path }) => path[path.length - 1];

/** @param {Field} field @param {string} text */
function typedValue(field, text) {
  const { kind, options = [], min = -1_000_000, max = 1_000_000 } = field;
  const option = `--${optionFor(field)}`;
  if (kind === "flag") {
    if (text) throw new BadOption(`${option} takes no value. Put the spell's name before the options.`);
    return true;
  }
  if (kind === "choice") {
    const begun = options.filter(({ label }) => /\p{L}/u.test(text) && folded(label).startsWith(folded(text)));
    const exact = options.find(({ value, label }) => [value, label].map(folded).includes(folded(text)));
    const found = exact ?? (begun.length === 1 && begun[0]);
    const names = options.map(({ label }) => folded(label.replace(/\([^(]*\)$/, "")));
    if (!found) throw new BadOption(`${option} must be one of ${names.join(", ")}.`);
    return found.value;
  }
  if (kind === "text") {
    if (!text || text.length > 200) throw new BadOption(`${option} needs a text of at most 200 characters.`);
    return text;
  }
  const numbers = text.split(/[\s,]+/).map((part) => (/^[+-]?\d{1,7}$/.test(part) ? Number(part) : Number.NaN));
  if (kind === "dice" && numbers.every((face) => face > 0)) return numbers;
  if (kind === "dice") throw new BadOption(`${option} needs the faces that were rolled, such as 12 4.`);
  if (numbers.length === 1 && numbers[0] >= min && numbers[0] <= max) return numbers[0];
  const bounds = [field.min === undefined ? "" : ` from ${min}`, field.max === undefined ? "" : ` up to ${max}`];
  throw new BadOption(`${option} needs a whole number${bounds.join("")}.`);
}

/**
 * The offer's request with its form filled in, the first required field that still lacks a value, and the options that
 * the form does not know.
 * @param {Offer} offer
 * @param {Field[]} form
 * @param {Intent} intent
 */
export function filledIn(offer, form, { options, fields, spell, level }) {
  /** @type {Record<string, string | undefined>} */
  const typed = { ...(offer.open && { name: spell, level: level?.toString() }), ...options };
  const request = /** @type {Request} */ (structuredClone(offer.request));
  /** @type {Field[]} */
  const missing = [];
  for (const field of form) {
    const text = typed[optionFor(field)];
    const unset = field.required ? (field.default ?? (field.kind === "flag" ? false : undefined)) : undefined;
    const value = text === undefined ? unset : typedValue(field, text);
    if (value !== undefined) {
      /** @type {Record<string, unknown>} */
      let part = request;
      for (const key of field.path.slice(0, -1)) part = /** @type {typeof part} */ ((part[key] ??= {}));
      part[optionFor(field)] = value;
    } else if (field.required && fields?.[field.path[0]] === undefined) missing.push(field);
  }
  const unknown = Object.entries(options ?? {}).filter(([name]) => !form.some((field) => optionFor(field) === name));
  return { request, missing: missing.at(0), unknown };
}

/**
 * An option that the form lacks may pick one of the quote's own choices, as `--extra 2` does.
 * @param {[name: string, text: string][]} options
 * @param {Field[]} form
 * @param {QuoteView} [view]
 */
export function settingsFor(options, form, view) {
  const picks = [...(view?.choices ?? []).flatMap((choice) => choice.options), ...(view?.table?.rows ?? [])];
  const settings = picks.flatMap((pick) => Object.entries(pick.set ?? {}));
  return Object.fromEntries(
    options.map(([name, text]) => {
      const values = settings.flatMap(([key, value]) => (key === name ? { value, label: String(value) } : []));
      if (values.length)
        return [name, typedValue({ path: [name], label: name, kind: "choice", options: values }, text)];
      const known = new Set(["as", "class", "level", ...form.map(optionFor), ...settings.map(([key]) => key)]);
      throw new BadOption(`There is no option --${name} here. There are: --${[...known].join(", --")}.`);
    }),
  );
}
