// What this tab has heard from the daemon about each caster.
/** @import { Entry, Standing } from "../../core/protocol" */
/** @import { Mode } from "../adapter" */
import { actorOf, casterId } from "../caster-ids.mjs";
import { isManaged } from "../casters.mjs";
import { messageMode } from "../foundry.mjs";

/** By caster id, as of entry `seq`. A removed caster has no `standing`. @type {Map<string, {seq: number, standing?: Standing}>} */
export const standings = new Map();
/** By request id, the mode of each private cast that is still running. @type {Map<string, Mode>} */
export const castModes = new Map();
/** By caster id, the spells that an entry has used up or left running. @type {Map<string, Set<string>>} */
export const playedSpells = new Map();
/** By caster id, the lengths of rest besides a long one that the rules give her anything for. @type {Map<string, string[]>} */
export const usefulRests = new Map();

/** @param {Entry} entry @param {Standing} caster */
function rememberSpells({ id, origin, secret, effects = [], result }, { id: caster, running }) {
  if (secret && origin?.mode && running.some((spell) => spell.id === id)) castModes.set(id, messageMode(origin.mode));
  const played = playedSpells.get(caster) ?? new Set();
  for (const { spell } of running) played.add(spell);
  for (const effect of effects)
    if (effect.type === "change" && effect.resource === "prepared") played.add(effect.path[1]);
  if (result && "discarded" in result && result.discarded) played.add(result.discarded);
  playedSpells.set(caster, played);
}

/** Notes an entry's standings, unless later ones are known, and returns their actors. @param {Entry} entry */
export function remember(entry) {
  const { seq, kind, caster, casters } = entry;
  if (caster) rememberSpells(entry, { ...caster, running: caster.running ?? [] });
  return [...(caster ? [caster] : []), ...(casters ?? [])].flatMap((standing) => {
    const isLatest = seq > (standings.get(standing.id)?.seq ?? 0);
    // Entries that version 0.1.0 booked have no `running`.
    const whole = kind === "remove_caster" ? undefined : { ...standing, running: standing.running ?? [] };
    if (isLatest) standings.set(standing.id, { seq, standing: whole });
    return actorOf(standing.id) ?? [];
  });
}

/** @param {ActorDoc} actor */
export const latest = (actor) => (isManaged(actor) ? standings.get(casterId(actor))?.standing : undefined);
