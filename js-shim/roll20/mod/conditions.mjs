// Ticks the sheet's own condition boxes, so that the sheet changes the rolls. A box that somebody else ticked is hers.
/** @import { Attributes } from "./attributes.mjs" */
/** @import { SheetKind } from "./sheets/sheet-kind" */

// Roll20 saves attributes sooner than `state`, so the lists of what Spellbridge changed are kept beside the boxes.
const TICKED_LIST = "spellbridge_conditions";
const SET_ASIDE_LIST = "spellbridge_set_aside";

/**
 * Returns whether a box had to change.
 * @param {Attributes} sheet
 * @param {SheetKind} kind
 * @param {string[]} conditions The ids of those that Spellbridge gives now.
 */
export function showConditions(sheet, kind, conditions) {
  const boxes = kind.conditions(sheet);
  const ticked = Object.keys(boxes).filter((id) => Number(sheet.text(boxes[id][0])));
  const ours = sheet.list(TICKED_LIST);
  const others = [...ticked.filter((id) => !ours.includes(id)), ...sheet.list(SET_ASIDE_LIST)];
  const wanted = Object.keys(boxes).filter((id) => conditions.includes(id) || others.includes(id));
  // Exhaustion replaces fatigue, and Pathfinder Community unticks either when the other is ticked.
  const isReplaced = wanted.includes("exhausted") && conditions.some((id) => id === "exhausted" || id === "fatigued");
  const shown = wanted.filter((id) => !(id === "fatigued" && isReplaced));
  sheet.setList(
    TICKED_LIST,
    shown.filter((id) => !others.includes(id)),
  );
  sheet.setList(
    SET_ASIDE_LIST,
    wanted.filter((id) => others.includes(id) && !shown.includes(id)),
  );
  if (shown.join() === ticked.join()) return false;
  kind.beforeRecalculating(sheet);
  for (const id of ticked) if (!shown.includes(id)) sheet.write(boxes[id][0], "0");
  for (const id of shown) if (!ticked.includes(id)) sheet.write(...boxes[id]);
  return true;
}
