// Makes an actor show its latest standing: the penalty, the statuses, and the flags that every browser reads.
/** @import { Standing } from "../../core/protocol" */
import { casterId, unlinkedActors } from "../caster-ids.mjs";
import { isManaged, nameOf, standingOf } from "../casters.mjs";
import { flag, jsonFlagUpdate, ours, t } from "../foundry.mjs";
import { hasOwnStanding } from "../pairing.mjs";
import { keptSpellIds } from "../spell-ids.mjs";
import { adapter, allShapesOf, casterOf } from "../system.mjs";
import { showConditions } from "./conditions.mjs";
import { castModes, latest, playedSpells, usefulRests } from "./known-casters.mjs";
import { tabletop } from "./link.mjs";
import { lastPut } from "./sheets.mjs";
import { showPenalty, showStatuses } from "./statuses.mjs";
import { write } from "./writes.mjs";

/** Sets the penalty on each of her shapes. Returns whether it had to. @param {ActorDoc} caster */
export async function showPenalties(caster) {
  let hadTo = false;
  for (const shape of allShapesOf(caster)) hadTo = (await showPenalty(shape, latest(caster))) || hadTo;
  return hadTo;
}

/** The prepared spells that are used up, where only the daemon counts them. A late cast needs to know. @param {string} caster */
async function spentSpells(caster) {
  if (!lastPut.get(caster)?.countsElsewhere) return undefined;
  const state = await tabletop.request({ type: "state", caster });
  if (state.type === "error") return undefined;
  const spent = state.casters[0].stock.filter(({ resource, left }) => resource === "prepared" && left <= 0);
  return spent.map(({ path }) => JSON.stringify(path));
}

/** The flags that hold a standing, by their keys. @param {ActorDoc} actor @param {Standing} standing @returns {Promise<Record<string, object>>} */
async function flagsFor(actor, standing) {
  const { id, penalty, pools, statuses, lasting, pending } = standing;
  const earlier = standingOf(actor)?.running;
  const running = standing.running.map(({ seconds, ...spell }) => {
    const known = castModes.get(spell.id) ?? earlier?.find((each) => each.id === spell.id)?.mode;
    return { ...spell, mode: spell.secret ? (known ?? "gm") : "public" };
  });
  const isNeeded = adapter.usesOffers || !usefulRests.has(id);
  const answer = isNeeded ? await tabletop.request({ type: "castable", caster: id }) : undefined;
  const { offers, forms, rests = usefulRests.get(id) } = answer?.type === "castable" ? answer : {};
  if (rests) usefulRests.set(id, rests);
  const lists = { statuses, lasting, pending, running, rests, spent: await spentSpells(id) };
  const spellIds = keptSpellIds(actor, playedSpells.get(id) ?? new Set());
  return {
    standing: { uuid: actor.uuid, penalty, pools, public: standing.public, ...lists },
    ...(Object.keys(spellIds).length && { spellIds }),
    // With them, the cast window works while the GM is away.
    ...(adapter.usesOffers && offers && { offers: { offers, forms, rests } }),
  };
}

/** @param {ActorDoc} shape */
export async function show(shape) {
  if (!adapter) return;
  const actor = casterOf(shape);
  const standing = latest(actor);
  await showPenalties(actor);
  for (const each of allShapesOf(actor)) {
    await showStatuses(each, standing);
    await showConditions(each, standing?.statuses ?? []);
  }
  // A caster who is left out keeps a standing with only her uuid, so that she rejoins as soon as she is ticked again.
  const isKept = hasOwnStanding(actor) && !isManaged(actor);
  const flags = standing ? await flagsFor(actor, standing) : isKept ? { standing: { uuid: actor.uuid } } : {};
  const changed = Object.entries(flags).filter(([key, value]) => JSON.stringify(value) !== flag(actor, key));
  if (changed.length) {
    const update = Object.assign({}, ...changed.map(([key, value]) => jsonFlagUpdate(key, value)));
    await write(t("Write.Standing", { name: nameOf(actor) }), () => actor.update(update, ours()));
  }
  // Unlinked tokens inherit their base actor's items and effects, but each is a caster of its own.
  if (actor.isToken || !standing?.statuses.length) return;
  for (const copy of unlinkedActors((token) => token.actorId === actor.id)) {
    if (casterId(casterOf(copy)) !== casterId(actor)) await show(copy);
  }
}
