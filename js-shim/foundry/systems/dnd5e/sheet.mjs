// Reads a dnd5e sheet, and says how hit points are written on it.
/** @import { Change } from "../../../core/protocol" */
/** @import { Updates } from "../../adapter" */
/** @import { Actor } from "./dnd5e" */
import { flag, MODULE } from "../../foundry.mjs";
import { ABILITIES, healthUpdate, number } from "../shared.mjs";
import { penaltyOn } from "./penalty.mjs";
import { booksBeforeShape, casterOf, current } from "./shapes.mjs";
import { readBooks, slotLevels } from "./spellbooks.mjs";
import { abilityBonusPath, isVersion6 } from "./versions.mjs";

const HP = "system.attributes.hp";

/** @param {Actor} actor */
export const isCaster = (actor) =>
  ["character", "npc"].includes(actor.type) &&
  casterOf(actor) === actor &&
  Boolean(slotLevels(actor).length || booksBeforeShape(actor));

/** The sheet's total for a save, with exhaustion. @param {Actor} actor @param {string} ability */
function saveTotal(actor, ability) {
  const part = (/** @type {string} */ path) => number(actor, `system.abilities.${ability}.${path}`);
  if (isVersion6()) {
    return part("mod") + part("save.bonus") + part("save.prof.flat") + number(actor, "conditionRollReduction");
  }
  const data = { exhaustion: 0 };
  actor.addRollExhaustion([], data);
  return part("save.value") + data.exhaustion;
}

/** @param {Actor} actor @param {string} ability */
function readSave(actor, ability) {
  const formula = String(foundry.utils.getProperty(actor, abilityBonusPath("save")) || 0);
  const bonus = new Roll(formula, actor.getRollData());
  // If the bonus to all saves has dice in it, as under Bless, dnd5e leaves its plain numbers out of the total too.
  const omitted = bonus.isDeterministic
    ? 0
    : new Roll(bonus.formula.replace(/\b\d*d\d+\w*/g, "0")).evaluateSync().total;
  return saveTotal(actor, ability) + Math.trunc(omitted) - penaltyOn(actor);
}

/** Her magic is her own, but her body is that of the shape that she is in. @param {Actor} caster */
export function read(caster) {
  const shape = current(caster);
  return {
    hp: number(shape, `${HP}.value`),
    max_hp: number(shape, `${HP}.effectiveMax`),
    temp_hp: shape.system.attributes.hp.temp ?? 0,
    saves: { fortitude: readSave(shape, "con"), will: readSave(shape, "wis") },
    abilities: Object.fromEntries(ABILITIES.map((id) => [id, number(caster, `system.abilities.${id}.value`)])),
    fifth_edition: true,
    spellbooks: booksBeforeShape(caster) ?? readBooks(caster),
  };
}

/** @param {Actor} shape @param {Change[]} changes @returns {Updates} */
export function updates(shape, changes) {
  const { value, effectiveMax: max, temp } = shape.system.attributes.hp;
  // Version 0.1.0 booked damage beyond 0 hit points and noted the excess here. Undoing such an entry must not heal it.
  const excess = Math.min(0, Number(flag(shape, "belowZero")) || 0);
  const real = changes.map((change) =>
    change.resource === "hp" && change.amount > 0 ? { ...change, amount: Math.max(0, change.amount + excess) } : change,
  );
  const update = healthUpdate(HP, { value, max, temp: temp ?? 0 }, real);
  const hp = update[`${HP}.value`];
  if (hp === undefined) return { actor: update };
  return {
    actor: { ...update, [`${HP}.value`]: Math.max(0, hp), ...(excess && { [`flags.${MODULE}.belowZero`]: 0 }) },
  };
}
