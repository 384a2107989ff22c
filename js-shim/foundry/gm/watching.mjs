// Follows the world: edited sheets, new debts, statuses removed by hand, moved and deleted actors, the passing of time.
/** @import { Entry } from "../../core/protocol" */
import { actorOf, isOfThisWorld, isRehearsal, REHEARSAL_CASTER, unlinkedActors } from "../caster-ids.mjs";
import { isLeftOut, isManaged, nameOf, standingOf } from "../casters.mjs";
import { actorAt, actors, inform, MODULE, on, t, untyped, users } from "../foundry.mjs";
import { hasOwnStanding } from "../pairing.mjs";
import { adapter, casterOf } from "../system.mjs";
import { holdBackTime, noteTurn, resumeClock, tellTime } from "./clock.mjs";
import { latest, standings, usefulRests } from "./known-casters.mjs";
import { tabletop } from "./link.mjs";
import { recogniseToken, replaceToken } from "./moved-tokens.mjs";
import { sendPortrait, sentPortraits } from "./portraits.mjs";
import { removeAbandonedRehearsal } from "./rehearsal/tidying.mjs";
import { settle } from "./settling.mjs";
import { asRefusal, healthDiffers, isImported, lastPut, put, report, sheetProblems } from "./sheets.mjs";
import { show, showPenalties } from "./standings.mjs";
import { recordPairing, recordRules } from "./world-settings.mjs";

/** Jobs that wait in the queue, so that a burst of edits makes one. @type {Set<string>} */
const queued = new Set();

/** @param {string} key @param {() => Promise<unknown>} job */
function queueOnce(key, job) {
  if (!tabletop.acting || queued.has(key)) return;
  queued.add(key);
  let started = false;
  const start = () => {
    started = queued.delete(key);
    return job();
  };
  tabletop.run(start).then(() => started || queued.delete(key));
}

/** Brings the daemon and one actor into step. @param {ActorDoc} actor */
async function refresh(actor) {
  if (isManaged(actor)) await recogniseToken(actor);
  // A moved token may have turned out to be one that is left out.
  if (isManaged(actor)) {
    await settle(actor);
    if (latest(actor) || isImported(actor) || hasOwnStanding(actor)) await put(actor).catch(asRefusal);
  }
  await show(actor);
  if (latest(actor)) sendPortrait(actor);
}

/** Removes the casters whose actors were deleted or left out, unless a moved token takes them over. */
async function sweep() {
  for (const actor of unlinkedActors()) if (isManaged(actor) && !latest(actor)) await refresh(actor);
  for (const id of sheetProblems.keys()) if (!isManaged(actorOf(id))) sheetProblems.delete(id);
  for (const [id, { standing }] of standings) {
    if (!standing || !isOfThisWorld(id)) continue;
    const actor = actorOf(id);
    // A sheet that the adapter cannot read for now stays at the table.
    if (actor && !isLeftOut(actor)) continue;
    // Her spending is kept, since she may be ticked again, or her token may be pasted elsewhere.
    await tabletop.request({ type: "remove_caster", caster: id, keep: id !== REHEARSAL_CASTER });
  }
}

async function refreshAll() {
  await sweep();
  for (const actor of [...actors(), ...unlinkedActors()]) {
    if (casterOf(actor) === actor && (isManaged(actor) || standingOf(actor))) await refresh(actor);
  }
  report();
}

/** Returns whether Foundry, the game system or the module has changed its version since a tab last acted. */
export async function takeOver() {
  const state = await tabletop.query({ type: "state" });
  lastPut.clear();
  standings.clear();
  sentPortraits.clear();
  usefulRests.clear();
  const hasNewVersions = await recordPairing(state);
  for (const { standing } of state.casters) standings.set(standing.id, { seq: state.seq, standing });
  const keepsTime = resumeClock(state);
  await recordRules(state);
  await removeAbandonedRehearsal();
  await refreshAll();
  if (keepsTime) await tellTime();
  return hasNewVersions;
}

/** @param {string} kind @param {BaseDoc | null | undefined} changed An actor, or something on one. @param {(actor: ActorDoc) => Promise<unknown>} job */
function onEdit(kind, changed, job) {
  while (changed && changed.documentName !== "Actor") changed = changed.parent;
  const caster = changed && casterOf(untyped(changed));
  if (!caster || !(isManaged(caster) || standingOf(caster))) return;
  queueOnce(`${kind} ${caster.uuid}`, async () => {
    const actor = actorAt(caster.uuid);
    if (actor) await job(actor);
  });
}

/** Our own writes are not watched, so what else they change is looked for here. @param {Entry[]} entries Just applied. */
export function afterEntries(entries) {
  for (const { caster, effects = [] } of entries) {
    const actor = caster && actorOf(caster.id);
    if (!actor || !latest(actor)) continue;
    sendPortrait(actor);
    // One field of a sheet may be both hit points and Life Force, and a system may not store what was written.
    if (effects.some(({ type }) => type === "change") && healthDiffers(actor)) onEdit("sheet", actor, refresh);
  }
  // A spell from the console may be the first for which the daemon needs the time, or its caster may be new.
  if (entries.some(({ caster }) => caster?.lasting.length || caster?.running?.some(({ seconds }) => seconds)))
    queueOnce("time", tellTime);
}

/** The deficit is the daemon's, so a penalty that was removed by hand comes back. @param {ActorDoc} actor */
async function restorePenalty(actor) {
  const isBack = (await showPenalties(actor)) && latest(actor)?.penalty && !isRehearsal(actor);
  if (isBack) inform(t("Notice.PutBack", { name: nameOf(actor) }));
}

function watchDocuments() {
  for (const verb of ["create", "update", "delete"]) {
    for (const type of ["Actor", "Item", "ActiveEffect"]) {
      // Each of these hooks ends with the options and the user's id.
      on(verb + type, (/** @type {BaseDoc} */ changed, ...rest) => {
        if (rest.at(-2)?.[MODULE] && users().get(rest.at(-1))?.isGM) return;
        if (type === "Actor" && verb !== "update") onEdit("shape", changed, refresh);
        else if (type === "ActiveEffect")
          onEdit("effect", changed, (actor) => restorePenalty(actor).then(() => show(actor)));
        else onEdit("sheet", changed, (actor) => restorePenalty(actor).then(() => refresh(actor)));
      });
    }
  }
}

function watchTokens() {
  on("createToken", (/** @type {TokenDoc} */ token) => token.actorLink || onEdit("sheet", token.actor, refresh));
  on("updateToken", (/** @type {TokenDoc} */ token, /** @type {Fields} */ changes) => {
    if (adapter?.shapes && ("actorId" in changes || "delta" in changes)) onEdit("shape", token.actor, refresh);
  });
  on("deleteToken", (/** @type {TokenDoc} */ token, { replacements }) => {
    // Foundry names the token that takes a deleted one's place, when one is cut and pasted or is teleported.
    const heir = actorAt(`${replacements?.[token.id]}.Actor.${token.actorId}`);
    if (heir)
      onEdit("moved", heir, (actor) =>
        replaceToken(actor, `${token.uuid}.Actor.${token.actorId}`).then(() => refresh(actor)),
      );
  });
  for (const type of ["Actor", "Token", "Scene"]) on(`delete${type}`, () => queueOnce("sweep", sweep));
}

function watchClock() {
  const onClock = () => queueOnce("time", tellTime);
  on("updateCombat", (/** @type {CombatDoc} */ fight, /** @type {Fields} */ changes) => {
    if ("round" in changes || "turn" in changes) noteTurn(fight);
    onClock();
  });
  on("updateWorldTime", (_time, /** @type {number} */ step) => void (holdBackTime(step) || onClock()));
  for (const hook of ["deleteCombat", "createCombatant", "deleteCombatant"]) on(hook, onClock);
}

export function watch() {
  watchDocuments();
  watchTokens();
  watchClock();
  on("spellbridgeCastersChanged", () => queueOnce("all", refreshAll));
}
