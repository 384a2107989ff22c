// Once a spell has been played, its items keep their spell id whatever they are renamed to.
import { stableSpellIds } from "../core/spell-ids.mjs";
import { jsonFlag } from "./foundry.mjs";

/** @param {{id: string, name: string, actor?: ActorDoc | null}} item */
export function spellId(item) {
  const kept = jsonFlag(item.actor, "spellIds");
  const played = Object.keys(kept).flatMap((id) => (id !== item.id && item.actor?.items.get(id)) || []);
  const rows = [...played, item].map(({ id, name }) => ({ key: id, name: name.trim().toLowerCase().slice(0, 100) }));
  // Every item must see the rows in one order, or two of them could each win the same id.
  rows.sort((a, b) => (a.key < b.key ? -1 : 1));
  return String(stableSpellIds(rows, kept)[item.id]);
}

/** The actor's `spellIds` flag, once these spells have been played too. @param {ActorDoc} actor @param {Set<string>} played */
export function keptSpellIds(actor, played) {
  const kept = jsonFlag(actor, "spellIds");
  const items = actor.items.filter((item) => kept[item.id] || (item.type === "spell" && played.has(spellId(item))));
  return Object.fromEntries(items.map((item) => [item.id, spellId(item)]));
}
