// Cards and the GM's notices as chat messages. Their ids come from the entry, so that none is posted twice.
/** @import { Card, Entry } from "../../core/protocol" */
import { actorOf, casterId } from "../caster-ids.mjs";
import { flag, gmIds, html, MODULE, messages, ownersOf, setting, untyped } from "../foundry.mjs";
import { commit } from "./link.mjs";

/** @typedef {Fields & {_id: string}} MessageData */

/** One of several document ids for one random key. @param {string} key @param {string} tag Four letters or digits. */
export const idFrom = (key, tag) => tag + key.slice(4);

/** Foundry makes rolls and links of `[[…]]` and `@…` even in escaped text. Cards come with this done. @param {string} text */
export const inert = (text) => text.replace(/\[(?=\[)|@/g, "$&\u2060");

/** @param {ActorDoc | undefined} actor @param {Fields} more @returns {Fields} */
function fromSpellbridge(actor, more = {}) {
  const card = { uuid: actor?.uuid, caster: actor && casterId(actor), run: setting("cursor").run, ...more };
  return { speaker: { alias: "Spellbridge" }, flags: { [MODULE]: { card } } };
}

/** The stricter of the daemon's audience and the caster's mode. @param {Entry} entry @param {string} audience @param {ActorDoc | undefined} actor */
function readers({ secret, origin }, audience, actor) {
  const { mode, user } = origin ?? {};
  const owners = ownersOf(actor).map(({ id }) => id);
  if (audience === "gm") return { whisper: gmIds() };
  if (secret && mode === "blind") return { whisper: gmIds(), blind: true };
  if (audience === "owners" && !(secret && mode)) return { whisper: [...gmIds(), ...owners] };
  if (!secret) return { whisper: [] };
  if (!mode) return { whisper: gmIds() };
  // A cast that was settled later has no user.
  return { whisper: [...new Set([...(mode === "self" && user ? [] : gmIds()), ...(user ? [user] : owners)])] };
}

/** The daemon's dice as a finished roll, which Dice So Nice animates. @param {NonNullable<Card["rolls"]>[0]} dice */
function asRoll({ sides, faces, label }) {
  const results = faces.map((result) => ({ result, active: true }));
  return JSON.stringify({
    class: "Roll",
    formula: `${faces.length}d${sides}`,
    terms: [{ class: "Die", number: faces.length, faces: sides, modifiers: [], options: {}, results, evaluated: true }],
    total: faces.reduce((sum, face) => sum + face, 0),
    options: { flavor: label },
    evaluated: true,
  });
}

/** Where everyone's card holds back part of the truth, the true card is whispered after it. @param {Entry} entry @returns {MessageData[]} */
export function cardsOf(entry) {
  const cards = (entry.effects ?? []).filter((effect) => effect.type === "card");
  return cards.flatMap((card, index) => {
    const caster = card.caster ?? entry.caster?.id;
    const actor = caster ? actorOf(caster) : undefined;
    const number = String(index).padStart(3, "0");
    /** @param {string} _id @param {Card} version @param {string} audience */
    function message(_id, { html: content, rolls = [], amend }, audience) {
      const seenBy = readers(entry, audience, actor);
      return {
        ...fromSpellbridge(actor, { caster, entry: entry.seq, amend }),
        ...(actor && { speaker: untyped(ChatMessage).getSpeaker({ actor, token: actor.token }) }),
        ...seenBy,
        _id,
        content,
        // Foundry shows everyone a placeholder for a whisper that has rolls.
        rolls: seenBy.whisper.length ? [] : rolls.map(asRoll),
      };
    }
    const id = index ? idFrom(entry.key, `0${number}`) : entry.key;
    const audience = card.for_owners ? "owners" : card.audience;
    const open = message(id, card, audience);
    if (!card.private) return open;
    if (open.whisper.length) return message(id, card.private, audience);
    return [open, message(idFrom(entry.key, `p${number}`), card.private, "owners")];
  });
}

/** The number of a card's entry. Version 0.1.0 put it only on the Undo button. @param {MessageDoc} message */
const entryOf = (message) => flag(message, "card").entry ?? Number(message.content.match(/data-sb-undo="(\d+)"/)?.[1]);

/** Marks the cards that these entries undid or amended, in one write. @param {Entry[]} entries */
export async function markOutdated(entries) {
  const undone = entries.flatMap(({ undoes }) => undoes ?? []);
  const amendments = entries.filter(({ amends }) => amends?.length);
  if (!undone.length && !amendments.length) return;
  const { run } = setting("cursor");
  const cards = messages().filter((message) => message.author?.isGM && flag(message, "card")?.run === run);
  const updates = cards.flatMap((message) => {
    const { undone: wasUndone = false, amendedBy: earlier = [] } = flag(message, "card");
    const later = amendments.flatMap(({ seq, amends }) => (amends?.includes(entryOf(message)) ? seq : []));
    // A card is up to date again once the amendment itself is undone.
    const amendedBy = [...new Set([...earlier, ...later])].filter((seq) => !undone.includes(seq));
    const card = { undone: wasUndone || undone.includes(entryOf(message)), amendedBy };
    const isSame = card.undone === wasUndone && String(amendedBy) === String(earlier);
    return isSame ? [] : { _id: message.id, flags: { [MODULE]: { card } } };
  });
  if (updates.length) await commit(() => untyped(ChatMessage.implementation).updateDocuments(updates));
}

/**
 * A whisper to the GMs.
 * @param {string} _id @param {string} text
 * @param {{more?: unknown, actor?: ActorDoc, also?: string[]}} [options] Further markup, whom its buttons concern, and other readers.
 */
export function notice(_id, text, { more, actor, also = [] } = {}) {
  const content = html`<div class="spellbridge-notice"><p>${inert(text)}</p>${more}</div>`;
  return { ...fromSpellbridge(actor), _id, content: String(content), whisper: [...new Set([...gmIds(), ...also])] };
}

/** Posts those that chat lacks, in one write. @param {MessageData[]} wanted */
export async function post(...wanted) {
  const fresh = wanted.filter(({ _id }) => !messages().has(_id));
  if (fresh.length) await commit(() => untyped(ChatMessage.implementation).createDocuments(fresh, { keepId: true }));
}
