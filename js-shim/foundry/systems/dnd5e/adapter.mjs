// D&D 5th edition, in versions 5 and 6 of the dnd5e system.
/** @import { Adapter } from "../../adapter" */
/** @import { Actor } from "./dnd5e" */
import { unlinkedActors } from "../../caster-ids.mjs";
import { isManaged, standingOf } from "../../casters.mjs";
import { actors, MODULE, on } from "../../foundry.mjs";
import { rest } from "../../owed.mjs";
import { showPanel } from "../../sheet-panel.mjs";
import { keepResource } from "../token-bar.mjs";
import { interceptCasts } from "./casts.mjs";
import { forgetOtherCasts } from "./continuing.mjs";
import { conditions, leaveExhaustionToTheRule } from "./exhaustion.mjs";
import { penaliseRolls, penaltyEffect, penaltyOn } from "./penalty.mjs";
import { rehearsal } from "./rehearsal.mjs";
import { request } from "./request.mjs";
import { keepCastsPrivate } from "./secrecy.mjs";
import { casterOf, copies, current, keepBooksOfTokens } from "./shapes.mjs";
import { isCaster, read, updates } from "./sheet.mjs";
import { warnings } from "./spellbooks.mjs";
import { onRenderUsageDialog } from "./usage-dialog.mjs";

/** The spell tab of dnd5e's own sheets, and of Tidy 5e's. */
const SPELL_TAB = '.tab[data-tab="spells"], .tidy-tab[data-tab-contents-for="spellbook"]';

/** A rule that gives points back by the hour, and has no short rests, gets the rest's hours. @param {Actor} caster @param {number} minutes */
function shortRest(caster, minutes) {
  const rests = standingOf(caster)?.rests ?? [];
  const hours = Math.floor(minutes / 60);
  return rest(
    caster,
    hours > 0 && rests.includes("hours") && !rests.includes("short") ? { hours } : { length: "short" },
  );
}

/** @param {Actor} actor @param {unknown} _result @param {{type: string, duration: number}} config */
async function onRest(actor, _result, { type, duration }) {
  const caster = casterOf(actor);
  if (!isManaged(caster)) return;
  if (type === "short") await shortRest(caster, duration);
  if (type === "long") await Promise.all([rest(caster), forgetOtherCasts(caster)]);
}

/** Backlash forces no concentration save, but dnd5e asks for one at any loss of hit points. @param {Actor} _actor @param {Fields} _changes @param {Fields} options */
function skipConcentrationSave(_actor, _changes, options) {
  if (options[MODULE]) foundry.utils.setProperty(options, "dnd5e.concentrationCheck", false);
}

function offerTokenBar() {
  keepResource("CONFIG.Actor.documentClass");
  for (const type of ["character", "npc"]) {
    const bars = foundry.utils.getProperty(CONFIG, `Actor.trackableAttributes.${type}.bar`);
    if (Array.isArray(bars)) bars.push("resources.mana");
  }
}

/** @type {Adapter<Actor>} */
export default {
  majors: [5, 6],
  install() {
    interceptCasts();
    penaliseRolls();
    keepCastsPrivate(/** @type {Actor[]} */ ([...actors(), ...unlinkedActors()]));
    keepBooksOfTokens();
    offerTokenBar();
    on("renderActivityUsageDialog", onRenderUsageDialog);
    on("renderActorSheetV2", (/** @type {{actor: Actor}} */ { actor }, /** @type {HTMLElement} */ element) =>
      showPanel(actor, element.querySelector(SPELL_TAB)),
    );
    on("dnd5e.preRestCompleted", leaveExhaustionToTheRule);
    on("dnd5e.restCompleted", onRest);
    on("preUpdateActor", skipConcentrationSave);
  },
  isCaster,
  read,
  request,
  updates,
  penalty: { documentName: "ActiveEffect", data: penaltyEffect, on: penaltyOn },
  conditions,
  shapes: { casterOf, current, copies },
  rehearsal,
  warnings,
};
