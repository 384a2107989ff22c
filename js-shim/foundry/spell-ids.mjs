// A spell's id follows from its name, since one spell may be several items (once as a domain spell, say). Once a spell
// has been played, its items keep that id whatever they are renamed to.
import { jsonFlag } from "./foundry.mjs";

/** @typedef {{id: string, name: string, actor?: ActorDoc | null}} SpellItem */

/** @param {{name: string}} item */
const fromName = ({ name }) => name.trim().toLowerCase().slice(0, 100);

/** @param {SpellItem} item @returns {string} */
export function spellId(item) {
  const { actor } = item;
  const kept = jsonFlag(actor, "spellIds");
  if (kept[item.id]) return String(kept[item.id]);
  const played = Object.keys(kept).flatMap((id) => actor?.items.get(id) ?? []);
  const namesake = played.find((each) => fromName(each) === fromName(item));
  if (namesake) return String(kept[namesake.id]);
  // A new spell may have the name that a renamed one had when it was played.
  return played.some(({ id }) => kept[id] === fromName(item)) ? `${fromName(item)} ${item.id}` : fromName(item);
}

/** The actor's `spellIds` flag, once these spells have been played too. @param {ActorDoc} actor @param {Set<string>} played */
export function keptSpellIds(actor, played) {
  const kept = jsonFlag(actor, "spellIds");
  const items = actor.items.filter((item) => kept[item.id] || (item.type === "spell" && played.has(spellId(item))));
  return Object.fromEntries(items.map((item) => [item.id, spellId(item)]));
}
