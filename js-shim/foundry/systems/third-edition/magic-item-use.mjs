// Using a pearl of power or a bonded item from the sheet.
/** @import { CommonItem } from "./types" */
import { submit } from "../../casting.mjs";
import { choose, radios } from "../../dialogs.mjs";
import { t, warn } from "../../foundry.mjs";
import { spellId } from "../../spell-ids.mjs";
import { givenBy, reaches } from "./magic-items.mjs";

/**
 * Asks for the spell, and then recalls or casts it.
 * @template {CommonItem} Item
 * @param {Item} item
 * @param {{spells: Item[], isSpent: (spell: Item) => boolean, cast: (spell: Item) => Promise<unknown>}} system `spells` are those that she prepares.
 */
export async function useMagicItem(item, { spells, isSpent, cast }) {
  const isPearl = givenBy(item) === "recall";
  const inReach = spells.filter((spell) => reaches(item, spell));
  // Under a rule that keeps spells prepared no copy is ever spent, and a pearl gives back the points alone.
  const candidates = isPearl && inReach.some(isSpent) ? inReach.filter(isSpent) : inReach;
  const distinct = new Map(candidates.map((it) => [[it.system.spellbook, it.system.level, spellId(it)].join(), it]));
  const options = [...distinct.values()]
    .sort((a, b) => b.system.level - a.system.level || a.name.localeCompare(b.name))
    .map(({ id, name, system: { level } }) => ({ id, name, note: t("MagicItem.Level", { level }) }));
  if (!options.length) return warn(t("MagicItem.NoSpell", { item: item.name }));

  const question = radios(t(isPearl ? "MagicItem.Recall" : "MagicItem.Cast"), "spell", options);
  const chosen = await choose(item.name, question, [isPearl ? "recall" : "cast", "cancel"]);
  const spell = candidates.find(({ id }) => id === chosen?.spell);
  if (!spell) return undefined;
  if (!isPearl) return cast(spell);
  return submit(item.actor, { type: "recall", item: spell.id, name: spell.name, details: { magicItem: item.id } });
}
