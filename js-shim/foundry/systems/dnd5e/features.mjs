// Features and items that spend or restore spell slots, which spend or restore mana instead.
/** @import { Intent } from "../../adapter" */
/** @import { Activity, Actor, Item, Target, Usage } from "./dnd5e" */
import { choose, radios } from "../../dialogs.mjs";
import { html, t } from "../../foundry.mjs";
import { SheetError } from "../../sheet-errors.mjs";
import { casterOf } from "./shapes.mjs";
import { slotLevels } from "./spellbooks.mjs";
import { indexesOf, isLimitedUse, setConsumption, slotLevel, tickedTargets } from "./usage.mjs";

/** What a use of a feature comes to: an intent, a pact slot to spend, or neither. @typedef {{intent?: Intent, spendsPactSlot?: boolean}} FeatureUse */

const MAX_RADIOS = 7;

// The shipped data of the following features says nothing of slots, so they are known by their identifiers.
/** The first activity of each spends a slot. Their others roll further dice. */
const SPENDERS = ["divine-smite", "divine-eminence", "primeval-awareness"];
/** @type {Record<string, {ofClass?: string, highest: number} | undefined>} The last activity of each restores slots. */
const RESTORERS = {
  "arcane-recovery": { ofClass: "wizard", highest: 5 },
  "natural-recovery": { ofClass: "druid", highest: 5 },
  "pearl-of-power": { highest: 3 },
};

/** A slot can also be consumed as a plain attribute. @param {Target} target */
const attributeLevel = ({ type, target }) =>
  type === "attribute" ? slotLevel(target?.match(/^spells\.(\w+)\.value$/)?.[1]) : 0;

/** @param {Target} target */
const isSlotTarget = (target) => target.type === "spellSlots" || attributeLevel(target) > 0;

/** @param {Item} item */
const hasSlotTargets = ({ system }) =>
  system.activities?.some(({ consumption }) => consumption.targets.some(isSlotTarget));

/** @param {Item} item */
export const canUseSlots = (item) =>
  hasSlotTargets(item) ||
  (item.type !== "spell" && (SPENDERS.includes(item.identifier) || Object.hasOwn(RESTORERS, item.identifier)));

/** @param {Item} item @param {number} level @param {boolean} isTicked @returns {FeatureUse} */
function spending({ id, name }, level, isTicked) {
  if (!isTicked && !game.user.isGM) throw new SheetError(t("Dnd5e.FeatureNotFree", { name }));
  return { intent: { type: "cast", item: id, name, details: { level }, free: !isTicked || undefined } };
}

/** @param {Item} item @param {number[]} levels @returns {FeatureUse} */
const restoring = ({ id, name }, levels) => ({ intent: { type: "regain", item: id, name, details: { levels } } });

/** Mana must not come back for nothing. @param {Activity} activity @param {number[]} ticked */
function checkCostsAreTicked({ item, consumption }, ticked) {
  const isSkipped = consumption.targets.some((_, index) => !ticked.includes(index));
  if (isSkipped && !game.user.isGM) throw new SheetError(t("Dnd5e.FeatureNotFree", { name: item.name }));
}

/** @param {Activity} activity @param {Usage} usage @param {number[]} ticked @returns {Promise<FeatureUse>} */
async function fromTargets(activity, usage, ticked) {
  const { item, consumption } = activity;
  const slots = [];
  for (const [index, target] of consumption.targets.entries()) {
    if (!isSlotTarget(target)) continue;
    const level = attributeLevel(target) || Math.clamp(target.resolveLevel({ config: usage }), 1, 9);
    const { total: count } = await target.resolveCost({ config: usage });
    const isTicked = ticked.includes(index);
    if (count > 0 || (count < 0 && isTicked)) slots.push({ level, count, isTicked });
  }
  if (!slots.length) return {};
  if (slots.length === 1 && slots[0].count === 1) return spending(item, slots[0].level, slots[0].isTicked);
  if (slots.some(({ count }) => count > 0 || !Number.isInteger(count)))
    throw new SheetError(t("Dnd5e.SeveralSlots", { name: item.name }));
  checkCostsAreTicked(activity, ticked);
  return restoring(
    item,
    slots.flatMap(({ level, count }) => Array(-count).fill(level)),
  );
}

/** @param {number} level */
const levelOption = (level) => ({ id: String(level), name: t("Dnd5e.Level", { level }) });

/** Resolves with null if she cancels. @param {Item} item @param {Usage} usage */
async function askSpending(item, usage) {
  const options = slotLevels(casterOf(item.actor)).map(levelOption);
  if (item.actor.system.spells?.pact?.value) options.push({ id: "pact", name: t("Dnd5e.PactSlot") });
  const slot = options.length > 1 ? await ask(item, t("Dnd5e.WhichSlot"), options) : options[0]?.id;
  if (!slot) return null;
  return slot === "pact" ? { spendsPactSlot: true } : spending(item, Number(slot), usage.consume !== false);
}

/** @param {Item} item @param {string} question @param {{id: string, name: string}[]} options */
async function ask(item, question, options) {
  // A level 20 wizard has thirty ways to recover, which would not fit on the screen as radio buttons.
  const list = html`<label class="spellbridge-question">${question}
    <select name="slot">${options.map(({ id, name }) => html`<option value="${id}">${name}</option>`)}</select></label>`;
  const content = options.length > MAX_RADIOS ? list : radios(question, "slot", options);
  return (await choose(item.name, content, ["use", "cancel"]))?.slot;
}

/**
 * Every way to use up an allowance of slot levels, with the highest slots first.
 * @param {number} allowance @param {number} highest @returns {number[][]}
 */
function combinations(allowance, highest) {
  if (!allowance) return [[]];
  const first = Math.min(allowance, highest);
  const using = combinations(allowance - first, first).map((rest) => [first, ...rest]);
  return first > 1 ? [...using, ...combinations(allowance, first - 1)] : using;
}

/** Half her levels in the class, rounded up. @param {Actor} caster @param {Item} item @param {string} ofClass */
function allowanceOf(caster, item, ofClass) {
  const levels = caster.itemTypes.class.find(({ identifier }) => identifier === ofClass)?.system.levels;
  if (!levels) throw new SheetError(t("Dnd5e.NeedsClass", { name: item.name, class: ofClass }));
  return Math.ceil(levels / 2);
}

/** Resolves with null if she cancels. @param {Activity} activity @param {Usage} usage @param {{ofClass?: string, highest: number}} limits */
async function askRestoring(activity, usage, { ofClass, highest }) {
  const { item } = activity;
  if (!activity.consumption.targets.some(isLimitedUse)) throw new SheetError(t("Dnd5e.NoUses", { name: item.name }));
  checkCostsAreTicked(activity, tickedTargets(activity, usage));
  const caster = casterOf(item.actor);
  const top = Math.min(highest, Math.max(1, ...slotLevels(caster)));
  if (!ofClass) return restoring(item, [top]);
  const ways = combinations(allowanceOf(caster, item, ofClass), top);
  // She is not asked to choose for a feature that has no use left.
  if (!(await activity._prepareUsageUpdates(usage))) return null;
  const options = ways.map((levels, index) => ({ id: String(index), name: levels.join(" + ") }));
  const chosen = ways.length > 1 ? await ask(item, t("Dnd5e.WhichSlots"), options) : "0";
  return chosen ? restoring(item, ways[Number(chosen)]) : null;
}

/**
 * Works out what a use does to slots, and takes those slots out of `usage`. Throws `SheetError`.
 * @param {Activity} activity @param {Usage} usage
 * @returns {Promise<FeatureUse | null>} Null if she cancels.
 */
export async function planFeature(activity, usage) {
  const { id, item } = activity;
  const withoutSlots = (/** @type {Activity} */ { consumption }, /** @type {number[]} */ ticked) =>
    ticked.filter((index) => !isSlotTarget(consumption.targets[index]));

  // A feature that casts a spell is consumed through that spell's `cause`, but not by its follow-ups.
  const linked =
    usage.cause && activity.consumption.spellSlot ? activity.getLinkedActivity(usage.cause.activity) : null;
  if (usage.cause && linked?.consumption.targets.some(isSlotTarget)) {
    const ticked = indexesOf(linked, usage.cause.resources);
    setConsumption(usage, {});
    usage.cause.resources = withoutSlots(linked, ticked);
    return fromTargets(linked, usage, ticked);
  }
  if (!canUseSlots(item)) return {};
  if (hasSlotTargets(item)) {
    const ticked = tickedTargets(activity, usage);
    setConsumption(usage, { resources: withoutSlots(activity, ticked) });
    return fromTargets(activity, usage, ticked);
  }
  const activities = item.system.activities?.contents ?? [];
  const limits = RESTORERS[item.identifier];
  if (limits) return activities.at(-1)?.id === id ? askRestoring(activity, usage, limits) : {};
  return activities[0]?.id === id ? askSpending(item, usage) : {};
}
