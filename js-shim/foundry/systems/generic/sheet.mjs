// A caster's magic as her actor keeps it: the flag `sheet` is what was typed, and `counts` what play has left of it.
// Both are JSON strings, because Foundry merges objects and splits keys at their dots. They are apart so that an
// unlinked token which has cast still follows its base actor's sheet.
/** @import { Change, Sheet } from "../../../core/protocol" */
/** @import { Updates } from "../../adapter" */
import { flag, MODULE, untyped } from "../../foundry.mjs";
import { need } from "../../sheet-errors.mjs";

/** @typedef {Partial<Sheet>} TypedSheet */
/** @typedef {Record<string, any>} Holder The part of a sheet that holds a figure, such as a prepared spell's row. */

/** A figure that lives on the system's own sheet has its path, under `system`, in `<field>_at`. */
const pathOf = (/** @type {Holder | null | undefined} */ holder, /** @type {string} */ field) =>
  holder?.[`${field}_at`] && `system.${holder[`${field}_at`]}`;

/** @param {ActorDoc} actor @param {string} key */
const stored = (actor, key) => JSON.parse(flag(actor, key) || "{}");

/** Capitals first, so that "ß" matches the daemon's case-folded "ss". @param {unknown[]} parts */
const keyOf = (...parts) => parts.join().toUpperCase().toLowerCase();

/** @param {ActorDoc} actor */
export const isCaster = (actor) => Boolean(flag(actor, "sheet"));

/** Every figure that play changes, by its resource and path. @param {TypedSheet} sheet */
function counters(sheet) {
  /** @type {Map<string, {holder: Holder, field: string}>} */
  const found = new Map();
  /** @param {Holder | null | undefined} holder @param {string} field @param {unknown[]} key */
  const add = (holder, field, ...key) => {
    if (holder && (holder[field] != null || pathOf(holder, field))) found.set(keyOf(...key), { holder, field });
  };
  add(sheet, "hp", "hp");
  add(sheet, "temp_hp", "temp_hp");
  add(sheet.metatholm, "life_force", "life_force");
  for (const { id, prepared = [] } of sheet.spellbooks ?? []) {
    for (const spell of prepared) add(spell, "count", "prepared", id, spell.id, spell.level);
  }
  for (const ability of sheet.special_abilities ?? []) add(ability, "left", "uses", ability.id);
  const materials = sheet.gear?.materials;
  for (const name in materials) add(materials, name, "materials", name);
  return found;
}

/** @param {TypedSheet} sheet */
function rested(sheet) {
  for (const ability of sheet.special_abilities ?? []) ability.left = ability.per_day;
  return sheet;
}

/** The form's contents with today's counts. @param {ActorDoc} actor */
export function sheetOf(actor) {
  const sheet = rested(stored(actor, "sheet"));
  const counts = stored(actor, "counts");
  for (const [key, { holder, field }] of counters(sheet)) {
    if (key in counts) holder[field] = Math.min(counts[key], holder.per_day ?? Infinity);
  }
  return sheet;
}

/** @param {ActorDoc} actor @param {Holder | null | undefined} holder @param {string} field */
function readFromSystem(actor, holder, field) {
  const path = pathOf(holder, field);
  if (!holder || !path) return;
  delete holder[`${field}_at`];
  holder[field] = need(foundry.utils.getProperty(actor, path), path);
  const most = path.endsWith(".value") && foundry.utils.getProperty(actor, path.replace(/value$/, "max"));
  holder[`max_${field}`] = Number.isInteger(most) && Number(most) > 0 ? most : undefined;
}

/** @param {ActorDoc} actor */
export function read(actor) {
  // An owner can write her own flags, but who she is and who may see her are not hers to say.
  const { id, name, hidden, ...sheet } = sheetOf(actor);
  readFromSystem(actor, sheet, "hp");
  readFromSystem(actor, sheet.metatholm, "life_force");
  // Health below 0 is no fault in the sheet: there is just no Life Force left.
  if (sheet.metatholm && sheet.metatholm.life_force < 0) sheet.metatholm.life_force = 0;
  return sheet;
}

/** @param {ActorDoc} actor @param {Change[]} changes @returns {Updates} */
export function updates(actor, changes) {
  const [now, typed] = [sheetOf(actor), rested(stored(actor, "sheet"))].map(counters);
  const counts = stored(actor, "counts");
  /** @type {Record<string, any>} */
  const update = {};
  const missing = [];
  for (const { resource, path = [], amount } of changes) {
    const key = keyOf(resource, ...path);
    const { holder, field = "" } = now.get(key) ?? {};
    const onSystem = pathOf(holder, field);
    if (onSystem) {
      // From the source, so that an effect's bonus is not written into the figure.
      update[onSystem] = (update[onSystem] ?? untyped(foundry.utils.getProperty(actor._source, onSystem))) + amount;
    } else if (holder) {
      counts[key] = holder[field] += amount;
      if (counts[key] === typed.get(key)?.holder[field]) delete counts[key];
      update[`flags.${MODULE}.counts`] = JSON.stringify(counts);
    } else if (path.length) missing.push(String(resource === "prepared" ? path[1] : path[0]));
  }
  return { actor: update, missing };
}

/**
 * The update that saves a form. A count that was not retyped stays as play has left it, even while the form was open.
 * @param {ActorDoc} actor @param {TypedSheet} typed @param {TypedSheet} opened The sheet that the form began with.
 */
export function saving(actor, typed, opened) {
  const sheet = rested(structuredClone(typed));
  const [before, now] = [opened, sheetOf(actor)].map(counters);
  /** @type {Record<string, number>} */
  const counts = {};
  for (const [key, { holder, field }] of counters(sheet)) {
    const current = now.get(key)?.holder;
    if (current?.[field] == null || current[field] === holder[field]) continue;
    // The form has no field for an ability's uses left.
    const isKept = key.startsWith("uses,")
      ? current.left !== current.per_day
      : before.get(key)?.holder[field] === holder[field];
    if (isKept) counts[key] = current[field];
  }
  return { [`flags.${MODULE}.sheet`]: JSON.stringify(sheet), [`flags.${MODULE}.counts`]: JSON.stringify(counts) };
}
