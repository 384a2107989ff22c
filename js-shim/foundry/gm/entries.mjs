// Applies the journal's entries to the world. Applying one twice changes nothing.
/** @import { Entry } from "../../core/protocol" */
import { actorOf, isOfThisWorld, REHEARSAL_CASTER } from "../caster-ids.mjs";
import { isManaged } from "../casters.mjs";
import { flag, MODULE, ours, setting, t } from "../foundry.mjs";
import { adapter, allShapesOf, shapeOf } from "../system.mjs";
import { cardsOf, idFrom, markOutdated, notice, post } from "./chat.mjs";
import { remember } from "./known-casters.mjs";
import { dropUsedPasses } from "./passes.mjs";
import { show, showPenalties } from "./standings.mjs";
import { write } from "./writes.mjs";

/** @param {Entry[]} entries */
export async function applyEntries(entries) {
  const actors = new Set(entries.flatMap(remember));
  await write(t("Write.Cards", entries[0]), () => post(...entries.flatMap(cardsOf)));
  for (const [index, entry] of entries.entries()) await applyChanges(entry, entries.slice(index));
  for (const actor of actors) await show(actor);
  await write(t("Write.Cards", entries[0]), () => markOutdated(entries));
  await dropUsedPasses(entries);
}

/**
 * All that a caster waits for, in one step: the card, so that it comes before the spell's own, and the penalty, so
 * that it does not change between her rolls. What fails here is made good when the entry is applied in its turn.
 * @param {Entry} entry
 */
export async function announce(entry) {
  if (entry.seq <= (setting("cursor").seq ?? 0)) return;
  await Promise.allSettled([post(...cardsOf(entry)), ...remember(entry).map(showPenalties)]);
}

/**
 * Each write holds absolute values and the entry's mark together, and is skipped if that or a later mark is there.
 * @param {Entry} entry @param {Entry[]} onwards This entry and those after it in its page, any of which an earlier try may have reached.
 */
async function applyChanges({ seq, key, summary, caster, effects = [] }, onwards) {
  const changes = effects.filter((effect) => effect.type === "change");
  if (!changes.length || !caster || !isOfThisWorld(caster.id)) return;
  const owner = actorOf(caster.id);
  if (!owner && caster.id === REHEARSAL_CASTER) return;
  const report = (/** @type {string} */ name) => post(notice(idFrom(key, "gone"), t("Notice.Gone", { name, summary })));
  if (!owner || !isManaged(owner)) return write(summary, () => report(caster.name));
  const actor = shapeOf(owner);

  // An owner can write a mark, so it is the entry's random key, which she cannot know beforehand.
  const mark = { [`flags.${MODULE}.mark`]: key };
  const keys = new Set(onwards.filter((later) => later.caster?.id === caster.id).map((later) => later.key));
  const isMarked = (/** @type {BaseDoc} */ document) => keys.has(flag(document, "mark"));
  /** Another module's hook can stop a write without an error. @param {boolean} done */
  const check = (done) => {
    if (!done) throw new Error(t("Error.Vetoed"));
  };

  // Any marked item counts: of two copies of a spell, a second try would pick the other.
  await write(t("Write.Items", { summary, seq }), async () => {
    if (actor.items.some(isMarked)) return;
    const { items = [], missing = [] } = adapter.updates(actor, changes);
    const updates = items.map((item) => ({ ...item, ...mark }));
    if (updates.length) await actor.updateEmbeddedDocuments("Item", updates, ours());
    check(!updates.length || actor.items.some(isMarked));
    if (missing.length) await report(missing.join(", "));
  });
  await write(t("Write.Actor", { summary, seq }), async () => {
    const update = allShapesOf(owner).some(isMarked) ? {} : (adapter.updates(actor, changes).actor ?? {});
    if (!Object.keys(update).length) return;
    await actor.update({ ...update, ...mark }, ours());
    check(isMarked(actor));
  });
}
