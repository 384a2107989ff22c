// A cast that is made while the GM or the daemon is away. It is booked later, as things stood when it was made.
/** @import { Named, Spellbook } from "../core/protocol" */
/** @import { Intent, Mode } from "./adapter" */
import { requestId } from "./caster-ids.mjs";
import { standingOf, tableRules } from "./casters.mjs";
import { debtsSinceRest, owe } from "./owed.mjs";
import { localFields } from "./sheet-fields.mjs";
import { adapter } from "./system.mjs";

/** @typedef {Named & {level: number, key: string}} Copy `key` is JSON of its book, id and level. */

/** The book's prepared spells that have a copy left, once the caster's debts are booked. @param {ActorDoc} actor @param {Spellbook} book @returns {Copy[]} */
function copiesLeft(actor, book) {
  const { debts, hasRested } = debtsSinceRest(actor);
  const spent = hasRested ? undefined : standingOf(actor)?.spent;
  /** @type {Map<string, Copy & {left: number}>} */
  const copies = new Map();
  for (const { id = "", name, level, count = 1, per_day } of book.prepared ?? []) {
    const key = JSON.stringify([book.id, id, String(level)]);
    const earlier = copies.get(key)?.left ?? -debts.filter(({ spends }) => spends === key).length;
    copies.set(key, { id, name, level, key, left: earlier + (hasRested ? (per_day ?? count) : count) });
  }
  return [...copies.values()].filter(({ key, left }) => left > 0 && !spent?.includes?.(key));
}

/** @param {ActorDoc} actor @param {string | undefined} id */
function bookOf(actor, id) {
  try {
    return adapter.read(actor).spellbooks?.find((book) => book.id === id);
  } catch {
    // The acting tab reports the sheet's fault, and holds the debt until it is mended.
    return undefined;
  }
}

/**
 * Whether the spell is prepared now and, if it is not, what could be given up for it. Undefined where preparation plays no part.
 * @param {ActorDoc} actor @param {Intent} intent
 * @returns {{prepared: boolean, spends?: string, discards: Copy[]} | undefined}
 */
export function preparationOf(actor, intent) {
  const { spellbook, spell, free, ability } = intent.type === "cast" ? localFields(actor, intent) : {};
  const book = spell && !spell.at_will && !spell.feature && !free && !ability ? bookOf(actor, spellbook) : undefined;
  if (!spell || !book || book.casting === "spontaneous") return undefined;
  const { unprepared = "surcharge", raise_when_casting, keep_prepared } = tableRules();
  const isHybrid = book.casting === "hybrid";
  const mayRaise = isHybrid || raise_when_casting;
  const level = spell.level + Number(intent.metamagic ?? 0);
  if (!book.prepares_cantrips && (mayRaise ? spell.level : level) === 0) return undefined;

  const left = copiesLeft(actor, book);
  // Some casters raise a spell as they cast it; others prepare it in the higher slot.
  const own = left.find((copy) => copy.id === spell.id && (mayRaise ? copy.level <= level : copy.level === level));
  const discards = unprepared === "surcharge" ? left.filter((copy) => copy.level === level) : [];
  if (!own) return { prepared: false, discards };
  const isKept = isHybrid || level === 0 || keep_prepared;
  return { prepared: true, spends: isKept ? undefined : own.key, discards: [] };
}

/** Records the cast as a debt, with the `discard` that she chose. @param {ActorDoc} actor @param {Intent} intent @param {string} nonce */
export function castLate(actor, { terms, discard: chosen, ...intent }, nonce) {
  const preparation = preparationOf(actor, intent);
  const discard = preparation?.discards.find(({ id }) => id === chosen) ?? preparation?.discards[0];
  if (preparation?.prepared) intent.late = { prepared: true };
  else if (preparation) intent.late = discard ? { discard: { id: discard.id, name: discard.name } } : {};

  const { spell, spellbook, free, ability } = intent.type === "cast" ? localFields(actor, intent) : {};
  // She may take the spell off her sheet before it is booked. One that costs nothing needs no record.
  if (spell && !spell.at_will && !free && !ability)
    intent.details = { ...intent.details, asItStood: { spellbook, spell } };
  const starts = spell?.repeatable && {
    id: requestId(actor, nonce),
    spell: spell.id,
    name: spell.name,
    level: spell.level + Number(intent.metamagic ?? 0),
    penalty: 0,
    repeatable: true,
    mode: /** @type {Mode} */ (intent.mode),
    use: /** @type {string | undefined} */ (intent.use),
  };
  return owe(actor, intent, { nonce, spends: preparation?.spends ?? discard?.key, starts: starts || undefined });
}
