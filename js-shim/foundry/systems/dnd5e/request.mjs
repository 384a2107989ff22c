// The fields of a cast or a recovery that come from the sheet.
/** @import { Intent } from "../../adapter" */
/** @import { Actor, Item } from "./dnd5e" */
import { t } from "../../foundry.mjs";
import { need, SheetError } from "../../sheet-errors.mjs";
import { spellId } from "../../spell-ids.mjs";
import { number, SECONDS } from "../shared.mjs";
import { isRepeatable, needsConcentration } from "./continuing.mjs";
import { canUseSlots } from "./features.mjs";
import { booksBeforeShape, current, itemOf } from "./shapes.mjs";
import { bookOf, firstBook, isOwnSpell } from "./spellbooks.mjs";

const COMPONENTS = { vocal: "verbal", somatic: "somatic", material: "material" };

/** @param {Item} item */
const secondsOf = ({ system: { duration } }) =>
  Math.round(Number(duration?.value) * (SECONDS[String(duration?.units)] ?? 0)) || undefined;

/** @param {Item} item @param {unknown} use The activity's id. */
function spellOf(item, use) {
  const components = Object.entries(COMPONENTS).flatMap(([key, name]) => (item.system.properties.has(key) ? name : []));
  const spell = { id: spellId(item), name: item.name, level: number(item, "system.level"), components };
  if (!isRepeatable(item)) return spell;
  // Concentration decides when its spell ends, since a higher slot or metamagic often makes it last longer.
  return { ...spell, repeatable: true, seconds: needsConcentration(item, use) ? undefined : secondsOf(item) };
}

/** @param {Actor} caster @param {Intent} intent */
export function request(caster, { type, item: id, use, details }) {
  const item = itemOf(caster, id);
  const isSpell = item && isOwnSpell(item) && type !== "regain";
  if (!item || !(isSpell || canUseSlots(item))) throw new SheetError(t("Error.NoItem"));
  const wanted = isSpell ? bookOf(caster, item) : firstBook(caster);
  const kept = booksBeforeShape(caster);
  const spellbook = kept ? (kept.find((book) => book.id === wanted) ?? kept[0]).id : wanted;
  if (type === "regain") return { spellbook, name: item.name, levels: details?.levels };

  const has = (/** @type {string} */ status) => current(caster).statuses.has(status);
  const spell = isSpell
    ? spellOf(item, use)
    : { id: spellId(item), name: item.name, level: need(details?.level, `${item.name}: level`), feature: true };
  return {
    spellbook,
    spell,
    situation: { paralysed: has("paralyzed") || has("petrified"), silenced: has("silenced") },
  };
}
