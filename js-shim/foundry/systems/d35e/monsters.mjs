// The spellcasting of a monster whose book has no class and no slots. D35E's bestiary keeps it only in prose, as in
// "casts as a 7th-level druid. Typical Druid Spells Prepared (6/5/4/3/1; save DC 13 + spell level): 0- flare (2), …".
/** @import { Spellbook } from "../../../core/protocol" */
/** @import { Actor, Item } from "./types" */
import { t } from "../../foundry.mjs";
import { askOnce } from "../../sheet-errors.mjs";
import { preparedRow } from "../third-edition/sheet.mjs";
import { plainText } from "../third-edition/text.mjs";

const SLOT_LINE = /(?:(\w+) )?Spells (Prepared|Known) ?\( ?(\d+(?: ?\/ ?\d+){1,9})\b/gi;
const CASTS_AS = /(\d+)(?:st|nd|rd|th)[- ]level (bard|cleric|druid|sorcerer|wizard)/i;
const TYPED_SLOTS = /^\s*\d{1,2}(\s*\/\s*\d{1,2}){1,9}\s*$/;
/** @type {Record<string, Spellbook["ability"]>} */
const ABILITIES = { bard: "cha", cleric: "wis", druid: "wis", sorcerer: "cha", wizard: "int" };

/** @typedef {{counts: string, isKnown: boolean, className?: string, casterLevel?: number, list?: string}} SlotLine */

/** Each different line of slots in these descriptions. @param {(string | undefined)[]} descriptions @returns {SlotLine[]} */
function slotLines(descriptions) {
  const text = descriptions.map(plainText).join(" ");
  const [, level, castsAs] = text.match(CASTS_AS) ?? [];
  const lines = [...text.matchAll(SLOT_LINE)].map(({ 1: word = "", 2: kind, 3: counts, index }) => ({
    counts: counts.replaceAll(" ", ""),
    isKnown: kind.toLowerCase() === "known",
    className: word.toLowerCase() in ABILITIES ? word.toLowerCase() : castsAs?.toLowerCase(),
    casterLevel: Number(level) || undefined,
    list: text.slice(index).split(/\.(?: |$)/)[0],
  }));
  return lines.filter((line, index) => lines.findIndex(({ counts }) => counts === line.counts) === index);
}

/** The line in her features, or else in her notes, which may describe her relatives too. @param {Actor} actor @param {{id: string, name: string}} book */
export function findSlotLine(actor, book) {
  const inFeatures = slotLines(actor.itemTypes.feat.map(({ system }) => system.description?.value));
  const lines = inFeatures.length ? inFeatures : slotLines([actor.system.details?.notes?.value]);
  if (lines.length < 2) return lines[0];
  const options = lines.map(({ counts }) => ({ id: counts, name: counts }));
  const chosen = askOnce(actor, { key: `line-${book.id}`, text: t("D35e.WhichSlots", { book: book.name }), options });
  return lines.find(({ counts }) => counts === chosen);
}

/** @param {Actor} actor @param {{id: string, name: string, spontaneous?: boolean}} book @returns {SlotLine} */
export function askSlotLine(actor, { id, name, spontaneous }) {
  const text = t("D35e.AskSlots", { book: name });
  const counts = askOnce(actor, { key: `slots-${id}`, text, pattern: TYPED_SLOTS, placeholder: "6/5/4" });
  const options = ["prepared", "spontaneous"].map((each) => ({ id: each, name: t(`D35e.${each}`) }));
  const question = { key: `casting-${id}`, text: t("D35e.AskCasting", { book: name }), options };
  return { counts, isKnown: Boolean(spontaneous) || askOnce(actor, question) === "spontaneous" };
}

/** One copy, unless the list has a number after the spell. @param {Item} spell @param {string} list */
function copiesIn(spell, list) {
  const entry = list.split(/[,;:]|\d(?:st|nd|rd|th)?[-–—]/).find((each) => {
    const name = each.replace(/\(\d\)|\*/g, "").trim();
    return name.toLowerCase() === spell.name.toLowerCase();
  });
  return Number(entry?.match(/\((\d)\)/)?.[1] ?? 1);
}

/**
 * The fields of her spellbook that follow from the line.
 * @param {SlotLine} line @param {{spells: Item[], hasCopies: boolean}} sheet `hasCopies` if the sheet has any prepared.
 * @returns {Partial<Spellbook>}
 */
export function bookFrom({ counts, isKnown, className, casterLevel, list = "" }, { spells, hasCopies }) {
  const slots = Object.fromEntries(counts.split("/").map((count, level) => [level, Number(count)]));
  const book = {
    slots,
    ...(className && { class: className, ability: ABILITIES[className] }),
    ...(casterLevel && { caster_level: casterLevel }),
  };
  if (isKnown) return { ...book, casting: "spontaneous", prepared: [] };
  if (hasCopies) return book;
  // The bestiary lists what she has prepared but gives each spell no copies, so the daemon counts them.
  const prepared = spells.flatMap((spell) => preparedRow(spell, { count: copiesIn(spell, list), perDay: 0 }));
  return { ...book, prepared, counts_on_sheet: false };
}
