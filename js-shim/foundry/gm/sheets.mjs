// Keeps the daemon's copy of each sheet up to date.
/** @import { AskedQuestion, Refused } from "../packets" */
import { casterId, isRehearsal } from "../caster-ids.mjs";
import { isInParty, isManaged, nameOf, tableRules } from "../casters.mjs";
import { actors, MODULE, setting, t } from "../foundry.mjs";
import { SheetError } from "../sheet-errors.mjs";
import { adapter, systemProblem } from "../system.mjs";
import { latest, remember, standings } from "./known-casters.mjs";
import { tabletop } from "./link.mjs";

/**
 * What was last put for each caster, and as which entry. `countsElsewhere` says that her sheet cannot count some copies.
 * @type {Map<string, {seq: number, text: string, countsElsewhere: boolean}>}
 */
export const lastPut = new Map();
/** Why a caster's sheet could not be put. @type {Map<string, SheetError>} */
export const sheetProblems = new Map();

/** Whether the actor is put before its first cast. @param {ActorDoc} actor */
export const isImported = (actor) =>
  !actor.isToken && !isRehearsal(actor) && isManaged(actor) && isInParty(actor) && (adapter.hasPool?.(actor) ?? true);

/** @param {ActorDoc} actor @param {string} reason @param {AskedQuestion} [question] */
const atFault = (actor, reason, question) =>
  new SheetError(t(question ? "Error.Incomplete" : "Error.Sheet", { name: nameOf(actor), reason }), question);

/** Whatever an adapter throws, the sheet is at fault. @template T @param {ActorDoc} actor @param {() => T} read */
export function fromSheet(actor, read) {
  try {
    return read();
  } catch (error) {
    const { message, question } = /** @type {SheetError} */ (error);
    throw atFault(actor, message, question);
  }
}

/** Whether the sheet's hit points or Life Force are not those that the daemon has. @param {ActorDoc} actor */
export function healthDiffers(actor) {
  const standing = latest(actor);
  try {
    const { hp, metatholm } = adapter.read(actor);
    const pairs = [
      [hp, standing?.hp],
      [metatholm?.life_force, standing?.life_force],
    ];
    return pairs.some(([onSheet, known]) => onSheet != null && known != null && onSheet !== known);
  } catch {
    // Putting the sheet will report its fault.
    return true;
  }
}

/** @param {ActorDoc} actor */
function readSheet(actor) {
  const sheet = adapter.read(actor);
  if (!isRehearsal(actor) || tableRules().preset !== "power-points") return sheet;
  // The rehearsal's caster is a wizard, and this preset gives points only to psionic classes.
  return { ...sheet, spellbooks: sheet.spellbooks?.map((book) => ({ ...book, class: "psion" })) };
}

/** Puts the sheet, unless the daemon has it as it is. Throws `SheetError`. @param {ActorDoc} actor */
export async function put(actor) {
  const id = casterId(actor);
  try {
    for (let tries = 3; ; tries--) {
      const sheet = fromSheet(actor, () => readSheet(actor));
      const caster = { id, name: nameOf(actor), hidden: !actor.hasPlayerOwner, ...sheet };
      const text = JSON.stringify(caster);
      // The daemon drops a link that sends more, and the sheet would be sent again for ever.
      if (new Blob([text]).size > 2_000_000) throw atFault(actor, t("Error.TooBig"));
      const last = lastPut.get(id);
      if (last?.text === text && last.seq === standings.get(id)?.seq) break;
      const answer = await tabletop.request({
        type: "put_caster",
        caster,
        seen: setting("cursor").seq,
      });
      if (answer.type === "entry") {
        remember(answer);
        const countsElsewhere = Boolean(sheet.spellbooks?.some((book) => book.counts_on_sheet === false));
        lastPut.set(id, { seq: answer.seq, text, countsElsewhere });
        break;
      }
      if (answer.code !== "stale_sheet" || !tries) throw atFault(actor, answer.message);
      await tabletop.catchUp();
    }
    if (sheetProblems.delete(id)) report();
  } catch (error) {
    if (error instanceof SheetError) sheetProblems.set(id, error);
    report();
    throw error;
  }
}

/** A `SheetError` as an answer. Any other error is thrown on. @param {unknown} error @returns {Refused} */
export function asRefusal(error) {
  if (error instanceof SheetError)
    return { type: "error", code: "bad_sheet", message: error.message, question: error.question };
  throw error;
}

export function problems() {
  const warnings = actors()
    .filter((actor) => isImported(actor) && !sheetProblems.has(casterId(actor)))
    .flatMap((actor) => adapter.warnings?.(actor).map((text) => `${nameOf(actor)}: ${text}`) ?? []);
  const faults = [...sheetProblems.values()].map(({ message }) => message);
  return [...(systemProblem ? [systemProblem] : []), ...faults, ...warnings];
}

/** For the console's pre-show check. */
export function report() {
  tabletop.connection.send({
    type: "report",
    platform: "Foundry VTT",
    platform_version: game.version,
    system: game.system.id,
    system_version: game.system.version,
    version: game.modules.get(MODULE)?.version,
    world: game.world.title,
    problems: problems()
      .slice(0, 20)
      .map((text) => text.slice(0, 400)),
  });
}
