// Reads a character as the daemon's sheet, and knows which sheets the daemon has yet to see.
/** @import { Sheet } from "../../core/protocol" */
/** @import { Intent } from "../types" */
/** @import { SheetKind } from "./sheets/sheet-kind" */
import { magicItem } from "../../core/magic-items.mjs";
import { daemonIdOf, folded } from "../pipe/names.mjs";
import { Attributes, clipped } from "./attributes.mjs";
import { hasPlayer } from "./characters.mjs";
import { memory } from "./memory.mjs";
import { community } from "./sheets/community.mjs";
import { official } from "./sheets/official.mjs";
import { rowId, slotsOf, spellbooksOf } from "./sheets/spellbooks.mjs";

/** @type {SheetKind[]} */
export const SHEET_KINDS = [official, community];

/** The characters that may have changed. @type {Set<string>} */
export const touched = new Set();
/** What the extension last had of each. @type {Map<string, string>} */
export const lastRead = new Map();

/** A game that has changed sheets keeps the old attributes, so spell slots settle it. @param {string} character */
export function openSheet(character) {
  const attributes = new Attributes(character);
  const kinds = SHEET_KINDS.filter((each) => each.recognises(attributes));
  const hasSlots = (/** @type {SheetKind} */ each) => each.classes(attributes).some((one) => slotsOf(one).length);
  const kind = kinds.length > 1 ? (kinds.find(hasSlots) ?? kinds[0]) : kinds[0];
  return { attributes, kind };
}

/** @param {Attributes} sheet @param {SheetKind} kind */
const magicItemsOf = (sheet, { gear: { section, quantity } }) =>
  sheet.rows(section, "name").flatMap((row) => {
    const count = Number.parseInt(sheet.text(row + quantity), 10);
    return magicItem(rowId({ row }), sheet.text(`${row}name`), count >= 0 ? count : 1) ?? [];
  });

/**
 * `broken` tells a caster's sheet that has a fault from one that is no caster's.
 * @param {string} id
 * @returns {{sheet?: Sheet, problem?: string, broken?: boolean}}
 */
export function readSheet(id) {
  const character = getObj("character", id);
  if (!character) return { problem: "That character has been deleted." };
  const name = clipped(character.get("name"));
  try {
    const { attributes, kind } = openSheet(id);
    if (!kind) return { problem: `The sheet of ${name} is neither Pathfinder by Roll20 nor Pathfinder Community.` };
    const spellbooks = spellbooksOf(attributes, kind);
    if (!spellbooks.length) return { problem: `The sheet of ${name} gives no spells per day.` };
    const [{ fortitude, will }, penalty] = [kind.saves(attributes), kind.penalty(attributes)];
    const scores = Object.entries(kind.abilities).map(([ability, name]) => [ability, attributes.optional(name)]);
    const sheet = {
      id: daemonIdOf(id),
      name,
      hidden: !hasPlayer(character),
      hp: attributes.required(kind.hp),
      max_hp: attributes.number(kind.hp, "max") || undefined,
      temp_hp: Math.max(attributes.number(kind.tempHp), 0),
      saves: { fortitude: fortitude - penalty, will: will - penalty },
      abilities: Object.fromEntries(scores),
      spellbooks,
      special_abilities: magicItemsOf(attributes, kind),
    };
    return { sheet };
  } catch (error) {
    return { problem: `The sheet of ${name} cannot be read. ${/** @type {Error} */ (error).message}`, broken: true };
  }
}

/** Her spellbooks, with no known spell but the one that she casts, to keep Roll20's `state` small. @param {Partial<Intent>} intent */
export const booksNow = ({ character = "", spell }) =>
  readSheet(character).sheet?.spellbooks?.map((book) => ({
    ...book,
    spells: book.spells?.filter(({ name }) => folded(name) === folded(spell)),
  }));

/** The next caster whose sheet is not as last read. An NPC joins only when it first casts. */
export function changedSheet() {
  for (const id of touched) {
    const character = getObj("character", id);
    const isInParty = character && hasPlayer(character) && !character.get("archived");
    const read = character && (isInParty || memory().shown[id]?.onSheet) ? readSheet(id) : {};
    if ((read.sheet || read.broken) && JSON.stringify(read) !== lastRead.get(id)) return id;
    touched.delete(id);
  }
  return undefined;
}
