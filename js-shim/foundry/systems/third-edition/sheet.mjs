// Reads the parts of a sheet that pf1 and D35E keep in the same way.
/** @import { Prepared, SpecialAbility, Spellbook } from "../../../core/protocol" */
/** @import { Intent } from "../../adapter" */
/** @import { CommonActor, CommonItem, Counter, SpellFacts } from "./types" */
import { t } from "../../foundry.mjs";
import { need, SheetError } from "../../sheet-errors.mjs";
import { spellId } from "../../spell-ids.mjs";
import { number } from "../shared.mjs";
import { isRepeatable, secondsOf } from "./repeats.mjs";

export const BOOKS = "system.attributes.spells.spellbooks";
/** @type {Record<string, SpecialAbility["category"]>} */
export const CATEGORIES = { ex: "extraordinary", su: "supernatural", sp: "spell_like" };
const ACTIONS = ["free", "swift", "immediate", "move", "standard"];
const TRADITIONS = /** @type {const} */ (["arcane", "divine"]);
const [DIVINE_FOCUS, MATERIAL_OR_DIVINE, FOCUS_OR_DIVINE] = [1, 2, 3];

/** A figure that may be blank on the sheet. @param {object} document @param {string} path */
export const countAt = (document, path) => Number(foundry.utils.getProperty(document, path)) || 0;

/** @param {string | undefined} activation */
export const actionOf = (activation) => ACTIONS.find((type) => type === activation);

/** @param {string | null | undefined} kind */
export const traditionOf = (kind) => TRADITIONS.find((known) => known === kind);

/** A class as house rules name it: "Wizard (Evoker)" is a wizard. @param {string | undefined} name */
export const classOf = (name) => name?.replace(/\(.*/, "").trim().toLowerCase().slice(0, 100) || undefined;

/** Left out if it is not above 0, so that a rule which needs it can name it. @param {number | undefined} level */
export const levelOf = (level) => (Number(level) >= 1 ? Math.floor(Number(level)) : undefined);

/** @template {CommonItem} Item @param {{itemTypes: Record<string, Item[]>}} actor @param {string} book */
export const spellsIn = (actor, book) => actor.itemTypes.spell.filter((item) => item.system.spellbook === book);

/** @param {CommonActor} actor @param {string} book */
export function readSlots(actor, book) {
  /** @type {NonNullable<Spellbook["slots"]>} */
  const slots = {};
  for (let level = 0; level <= 9; level++) {
    const path = `${BOOKS}.${book}.spells.spell${level}`;
    const row = actor.system.attributes.spells?.spellbooks[book].spells?.[`spell${level}`];
    const max = row ? row.max : need(row, path);
    // A level out of reach has NaN or nothing, and pf1's spontaneous cantrips have Infinity.
    if (max && max !== Infinity) slots[level] = Math.max(0, need(max, `${path}.max`));
  }
  return slots;
}

/** A row of `prepared`, or none. @param {CommonItem} item @param {{count: number, perDay: number}} copies @returns {Prepared[]} */
export function preparedRow(item, { count, perDay }) {
  const row = { id: spellId(item), name: item.name, level: number(item, "system.level"), count };
  return count || perDay ? [{ ...row, per_day: Math.max(count, perDay) }] : [];
}

/** An odd formula for uses must not stop the caster's spells. @param {CommonItem} item @param {Counter} counter */
export function readUses(item, counter) {
  if (counter) {
    const [left, max] = [counter.left, counter.max].map((path) => Math.clamp(Math.floor(countAt(item, path)), 0, 1000));
    return { per_day: Math.max(1, left, max), left };
  }
  const { charges, maxCharges } = item;
  return Number.isFinite(charges) && (charges || maxCharges) ? { uses_note: t("Uses", { charges }) } : {};
}

/** @param {CommonActor} actor @param {{healthPath: string, penalty: number}} where `penalty` is what the saves' totals include of ours. */
export function readCreature(actor, { healthPath, penalty }) {
  const save = (/** @type {string} */ id) => number(actor, `system.attributes.savingThrows.${id}.total`) - penalty;
  const scores = Object.entries(actor.system.abilities).filter(([, { total }]) => Number.isInteger(total));
  return {
    hp: number(actor, `${healthPath}.value`),
    max_hp: number(actor, `${healthPath}.max`),
    temp_hp: Math.max(0, countAt(actor, `${healthPath}.temp`)),
    saves: { fortitude: save("fort"), will: save("will"), reflex: save("ref") },
    level: Math.max(1, actor.system.attributes.hd?.total ?? 1),
    abilities: Object.fromEntries(scores.map(([id, { total }]) => [id, Math.max(0, Number(total))])),
  };
}

/**
 * The item that an intent names.
 * @template {CommonItem} Item
 * @param {{items: DocCollection<Item>}} actor @param {Intent} intent @param {(item: Item) => unknown} requestType
 */
export function itemOf(actor, { type, item: id }, requestType) {
  const item = actor.items.get(id);
  if (!item || requestType(item) !== (type === "quote" ? "cast" : type)) throw new SheetError(t("Error.NoItem"));
  return item;
}

/** @param {CommonItem} item @param {string | null | undefined} kind Its book's. */
function readComponents({ system }, kind) {
  const { verbal, somatic, material, focus, divineFocus = 0 } = system.components ?? {};
  const needed = {
    verbal,
    somatic,
    [divineFocus === MATERIAL_OR_DIVINE ? "arcane_material" : "material"]: material,
    focus: focus && !(divineFocus === FOCUS_OR_DIVINE && kind === "divine"),
    divine_focus: divineFocus >= DIVINE_FOCUS,
  };
  return Object.entries(needed).flatMap(([name, isNeeded]) => (isNeeded ? name : []));
}

/**
 * @param {CommonItem} item
 * @param {{facts: SpellFacts, kind: string | null | undefined, casterLevel: number, isRaised?: boolean}} cast
 */
export function readSpell(item, { facts, kind, casterLevel, isRaised }) {
  // Nothing says which metamagic raised the level, and it may be Extend Spell.
  const isExtended = isRaised || /\bextend/i.test(item.name);
  const { materials, level } = item.system;
  return {
    id: spellId(item),
    name: item.name,
    level,
    components: readComponents(item, kind),
    material: (Number(materials?.gpValue) > 0 && materials?.value?.slice(0, 100)) || undefined,
    action: actionOf(facts.actions[0]?.activation),
    ...(isRepeatable(facts) && { repeatable: true, seconds: secondsOf(facts, { casterLevel, isExtended }) }),
  };
}
