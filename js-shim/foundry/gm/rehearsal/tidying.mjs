// Removes every trace of a rehearsal, including one that was interrupted.
import { REHEARSAL_ACTOR, REHEARSAL_CASTER } from "../../caster-ids.mjs";
import { actors, flag, messages, ours, t } from "../../foundry.mjs";
import { standings } from "../known-casters.mjs";
import { tabletop } from "../link.mjs";
import { write } from "../writes.mjs";

export const rehearsal = { isUnderWay: false };

/** @param {MessageDoc} message */
export const isRehearsalMessage = (message) =>
  message.speaker?.actor === REHEARSAL_ACTOR || flag(message, "card")?.caster === REHEARSAL_CASTER;

/** This needs no link to the daemon. */
export async function removeRehearsalDocuments() {
  await actors().get(REHEARSAL_ACTOR)?.delete(ours());
  for (const message of messages().filter(isRehearsalMessage)) await message.delete();
}

/** Runs inside a job of the acting tab. */
export async function removeRehearsal() {
  if (standings.get(REHEARSAL_CASTER)?.standing) {
    await tabletop.request({ type: "remove_caster", caster: REHEARSAL_CASTER });
    await tabletop.catchUp();
  }
  await write(t("Write.Rehearsal"), removeRehearsalDocuments);
}

export const removeAbandonedRehearsal = async () => void (rehearsal.isUnderWay || (await removeRehearsal()));
