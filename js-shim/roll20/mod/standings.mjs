// Shows a caster's standing: markers and a bar on her tokens, and the buff row and conditions on her sheet.
/** @import { Standing } from "../../core/protocol" */
import { roll20IdOf } from "../pipe/names.mjs";
import { postNotice } from "./cards.mjs";
import { charactersNamed, hasPlayer } from "./characters.mjs";
import { showConditions } from "./conditions.mjs";
import { memory } from "./memory.mjs";
import { openSheet, readSheet } from "./sheets.mjs";
import { adoptOldMarkers, markersFor, showOnTokens } from "./tokens.mjs";

/** A caster from the console belongs to the one character of her name, unless its sheet is a caster's. @param {Standing} caster */
export function characterFor({ id, name, hidden }) {
  if (roll20IdOf(id)) return getObj("character", roll20IdOf(id));
  const named = charactersNamed(name);
  // A player can rename her character, and must not see a hidden caster's pool that way.
  if (named.length !== 1 || (hidden && hasPlayer(named[0]))) return undefined;
  return readSheet(named[0].id).sheet ? undefined : named[0];
}

/** Others can see a token, so it has the public figures. The sheet has the true ones. @param {Standing} caster */
export function showStanding(caster) {
  const character = characterFor(caster)?.id;
  if (!character) return;
  adoptOldMarkers(character);
  const [pool] = ((!caster.hidden && caster.public) || caster).pools;
  memory().shown[character] = {
    penalty: caster.penalty,
    penaltyName: caster.statuses.find(({ kind }) => kind === "deficit")?.name,
    conditions: caster.statuses.flatMap(({ id, kind }) => (kind === "condition" ? id : [])),
    pool: pool && { value: pool.value, max: pool.max },
    markers: markersFor(caster),
    onSheet: !!roll20IdOf(caster.id),
  };
  showOnTokens(character);
  showOnSheet(character);
}

/** Whether the sheet had to change. @param {string} character */
function showOnSheet(character) {
  const { penalty, penaltyName = "Deficit", conditions = [], onSheet } = memory().shown[character];
  const { attributes, kind } = openSheet(character);
  if (!onSheet || !kind) return false;
  const before = kind.penalty(attributes);
  if (before !== penalty) kind.setPenalty(attributes, penalty, penaltyName);
  return showConditions(attributes, kind, conditions) || kind.penalty(attributes) !== before;
}

/** A player can switch the row or a condition off, and a sheet's reset buttons clear them all. @param {string} character */
export function keepPenalty(character) {
  const found = getObj("character", character);
  if (!found || !memory().shown[character] || !showOnSheet(character)) return;
  const headline = `A penalty or condition of ${found.get("name")} was changed by hand. It follows the pool: use !mana.`;
  postNotice("Penalty put back", headline, { gm: true });
}
