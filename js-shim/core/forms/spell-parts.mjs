/** The parts of a sheet's form that describe one spell. */

import { titled } from "../words.mjs";
import { check, folded, group, headed, number, select, shaped, text, ticks, unlessBlank } from "./fields.mjs";

/** @import { Choices, Editor } from "./fields.mjs" */

export const NONE = { id: "", name: "None" };

/** @param {string} [a] @param {string} [b] */
export const isSameName = (a = "", b = "") => a.localeCompare(b, undefined, { sensitivity: "accent" }) === 0;

/** A row that is given another name is another thing, so it loses its id and the daemon derives one. @param {Editor} row */
export const renamable = (row) =>
  shaped(row, {
    store: (typed, stored) => ({ ...typed, id: isSameName(typed.name, stored?.name) ? typed.id : undefined }),
  });

const COMPONENTS = ["verbal", "somatic", "material", "arcane_material", "focus", "divine_focus"];

/** With no tick the components are unknown and the rules assume the usual ones. An empty list means that it has none. */
const needs = shaped(ticks("Needs", [...COMPONENTS, "nothing"]), {
  show: (stored) => (stored.length ? stored : ["nothing"]),
  store: (/** @type {string[]} */ ticked) => (ticked.length ? ticked.filter((id) => id !== "nothing") : undefined),
});

export const components = folded(
  "Components and repeated use",
  group({
    components: needs,
    material: text("Priced material"),
    focus: text("Name of its focus"),
    repeatable: check("It can be used again without a new cast, like Call Lightning", { wide: true }),
  }),
);

const timeSpan = group(
  Object.fromEntries(["rounds", "hours", "days"].map((unit) => [unit, number(titled(unit), { min: 0 })])),
);

/** Typed in where the table's list is not known. @param {Choices} [foci] */
export const focusName = (foci) => (foci ? select("Focus", foci) : text("Focus", { required: true }));

/** @param {Choices} [foci] */
export const focusSpell = (foci) =>
  group({
    name: text("Spell's name", { required: true }),
    focus: focusName(foci),
    level: number("Level", { required: true, min: 0 }),
    duration: headed("Lasts (blank for an instant)", timeSpan),
    improves: text("Strength improves", { wide: true }),
    longer_by: folded("Strength makes it last longer", unlessBlank(timeSpan), {
      help: "What each point above 1 adds. If this is blank and strength improves “duration”, it adds the whole duration.",
      open: Boolean,
    }),
  });
