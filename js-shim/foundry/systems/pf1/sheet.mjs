// Reads a pf1 sheet.
/** @import { SpecialAbility, Spellbook } from "../../../core/protocol" */
/** @import { Intent } from "../../adapter" */
/** @import { Actor, Book, Item } from "./types" */
import { t } from "../../foundry.mjs";
import { SheetError } from "../../sheet-errors.mjs";
import { abilityOf } from "../shared.mjs";
import { abilityUsedFor, givenBy, readMagicItem } from "../third-edition/magic-items.mjs";
import * as common from "../third-edition/sheet.mjs";
import { counterOf, factsOf, manaBooks, requestType } from "./items.mjs";
import { penaltyOn } from "./penalty.mjs";

/** @type {Record<string, Spellbook["casting"]>} */
const CASTING = { prepared: "prepared", spontaneous: "spontaneous", prestige: "spontaneous", hybrid: "hybrid" };

/** `hp`, or `vigor` under the Wounds and Vigor rule. @param {Actor} actor */
export function healthPath(actor) {
  const settings = /** @type {{get(scope: string, key: string): unknown}} */ (game.settings);
  const { variants } = /** @type {{variants: Record<string, {useWoundsAndVigor?: boolean}>}} */ (
    settings.get("pf1", "healthConfig")
  );
  return `system.attributes.${variants[actor.type === "npc" ? "npc" : "pc"]?.useWoundsAndVigor ? "vigor" : "hp"}`;
}

/** @param {Actor} actor @param {string} id */
const hasDomainSpell = (actor, id) => common.spellsIn(actor, id).some(({ system }) => system.domain);

/**
 * The domain or school slots at each level that a book with typed slots has besides them. Automatic slots include them.
 * pf1's default is 1 for every book, so an arcane one must show a school spell too.
 * @param {Actor} actor @param {[string, Book]} pair
 */
function typedDomainSlots(actor, [id, book]) {
  if (book.autoSpellLevelCalculation || book.spellPreparationMode !== "prepared") return 0;
  return book.kind === "divine" || hasDomainSpell(actor, id) ? Math.max(0, book.domainSlotValue || 0) : 0;
}

/** @param {Actor} actor @param {[string, Book]} pair @returns {Spellbook} */
function readBook(actor, [id, book]) {
  const casting = CASTING[book.spellPreparationMode];
  if (!casting) {
    const path = `${common.BOOKS}.${id}.spellPreparationMode`;
    throw new SheetError(t("Error.Field", { path, value: book.spellPreparationMode }));
  }
  const slots = common.readSlots(actor, id);
  const prepared = common.spellsIn(actor, id).flatMap((item) => {
    if (casting === "spontaneous" || item.system.atWill) return [];
    const [count, perDay] = [item.system.preparation.value ?? 0, item.system.preparation.max ?? 0];
    // An arcanist's sheet only ticks a spell as prepared today.
    return common.preparedRow(item, casting === "hybrid" ? { count: Number(count > 0), perDay: 0 } : { count, perDay });
  });
  return {
    id,
    name: book.label || book.name || id,
    casting,
    prepares_cantrips: casting !== "spontaneous" && slots[0] > 0,
    counts_on_sheet: casting !== "hybrid",
    slots,
    domain_slots: typedDomainSlots(actor, [id, book]),
    prepared,
    tradition: common.traditionOf(book.kind),
    class: common.classOf(actor.classes?.[book.class ?? ""]?.name),
    class_level: common.levelOf(book.cl?.autoSpellLevelTotal),
    caster_level: common.levelOf(book.cl?.total),
    ability: abilityOf(book.ability),
  };
}

/** @param {Item} item @returns {SpecialAbility} */
function readAbility(item) {
  const { abilityType, actions, level } = item.system;
  return {
    id: item.id,
    name: item.name,
    action: common.actionOf(actions?.[0]?.activation?.type),
    ...(item.type === "spell"
      ? { category: "spell_like", spell_level: level, ability: abilityOf(item.spellbook?.ability) }
      : { category: common.CATEGORIES[String(abilityType)] }),
    ...(item.defaultAction?.hasSave && { save_dc: item.defaultAction.getDC() }),
    ...common.readUses(item, counterOf(item)),
  };
}

/** @param {Actor} actor */
export const read = (actor) => ({
  ...common.readCreature(actor, { healthPath: healthPath(actor), penalty: penaltyOn(actor) }),
  spellbooks: manaBooks(actor).map((pair) => readBook(actor, pair)),
  special_abilities: [
    ...actor.items.filter((item) => requestType(item) === "use_ability").map(readAbility),
    ...actor.items.filter(givenBy).map((item) => readMagicItem(item, counterOf(item))),
  ],
});

/** @param {Actor} actor @param {Intent} intent */
export function request(actor, intent) {
  const item = common.itemOf(actor, intent, requestType);
  const has = (/** @type {string} */ status) => actor.statuses.has(status);
  const situation = { paralysed: has("paralyzed") || has("petrified"), bound: has("pinned") };
  if (intent.type === "use_ability") return { ability: item.id, situation };
  const spell = common.readSpell(item, {
    facts: factsOf(item),
    kind: item.spellbook?.kind,
    casterLevel: item.casterLevel ?? 0,
    isRaised: Boolean(intent.metamagic),
  });
  const { atWill, spellbook } = item.system;
  return { spellbook, spell: { ...spell, at_will: Boolean(atWill) }, ability: abilityUsedFor(item, intent), situation };
}

/** pf1 gives every preparing class one domain slot a level unless told otherwise. @param {Actor} actor */
export const warnings = (actor) =>
  manaBooks(actor).flatMap(([id, book]) => {
    const isAutomatic = book.autoSpellLevelCalculation && CASTING[book.spellPreparationMode] !== "spontaneous";
    const slots = isAutomatic ? book.domainSlotValue : typedDomainSlots(actor, [id, book]);
    return Number(slots) > 0 && !hasDomainSpell(actor, id) ? t("Pf1.DomainSlot", { book: book.label || id }) : [];
  });
