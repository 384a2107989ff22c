/** Polymorph. The shape keeps her flags, effects and stored slots, has hit points of its own, and has no classes. */

const { mergeObject } = foundry.utils;
const isKept = ({ type }) => type !== "class";

export async function transform(actor, hp) {
  const { dnd5e = {} } = actor.flags;
  const previousActorIds = [...(dnd5e.previousActorIds ?? []), actor.id];
  const changes = {
    "system.attributes.hp": { value: hp, max: hp },
    "flags.dnd5e": { isPolymorphed: true, originalActor: dnd5e.originalActor ?? actor.id, previousActorIds },
  };
  if (actor.isToken) {
    await actor.token.update({
      "flags.dnd5e.previousActorData": { _id: actor.token.id, ...actor.token._source.delta },
    });
    const lost = actor.items.filter((item) => !isKept(item)).map(({ id }) => id);
    await actor.deleteEmbeddedDocuments("Item", lost);
    await actor.update(changes);
    return actor;
  }
  const data = mergeObject(actor.toObject(), changes);
  const copy = await Actor.create({ ...data, name: `${actor.name} (Wolf)`, items: data.items.filter(isKept) });
  await moveTokens(actor, copy);
  return copy;
}

async function moveTokens(from, to) {
  for (const token of from.getActiveTokens(true, true)) await token.update({ actorId: to.id });
}

/** Of a linked actor. A player cannot delete the copy, so it only loses two of its flags. */
export async function revert(copy) {
  await moveTokens(copy, game.actors.get(copy.flags.dnd5e.originalActor));
  if (game.user.isGM) await copy.delete();
  else await copy.update({ "flags.dnd5e": { "-=isPolymorphed": null, "-=previousActorIds": null } });
}
