// The chat messages that D35E posts during one use. It forgets the roll mode when it skips its dialog, does not read
// Foundry 14's, and does not say whether a use came to anything, so its messages and templates are watched.
/** @import { Mode } from "../../adapter" */
/** @import { CastFlag } from "../third-edition/types" */
/** @import { Actor, NewMessage } from "./types" */
import { isFoundry14, MODULE, on } from "../../foundry.mjs";

/** @typedef {{mode: Mode, cast?: CastFlag, hasHappened: boolean}} Watch */

/** By the id that a message's speaker has. @type {Map<string, Watch>} */
const watches = new Map();

/**
 * Runs a step of D35E's, and gives its messages this mode and this `cast` flag. Afterwards `watch.hasHappened` says
 * whether it posted a message or placed a template.
 * @template T @param {Actor} actor @param {Watch} watch @param {() => Promise<T>} step
 */
export async function watched(actor, watch, step) {
  watches.set(actor.id, watch);
  try {
    return await step();
  } finally {
    if (watches.get(actor.id) === watch) watches.delete(actor.id);
  }
}

/** @param {NewMessage} message */
function markMessage(message) {
  const watch = !message.flags[MODULE] && watches.get(message.speaker.actor ?? "");
  if (!watch) return;
  watch.hasHappened = true;
  const { mode, cast } = watch;
  const data = cast ? { flags: { [MODULE]: { cast } } } : {};
  const chat = /** @type {Record<string, (data: Fields, mode: string) => void>} */ (
    /** @type {unknown} */ (ChatMessage)
  );
  if (mode !== "public" && isFoundry14()) chat.applyMode(data, mode);
  else if (mode !== "public") chat.applyRollMode(data, `${mode}roll`);
  message.updateSource(data);
}

export function watchMessages() {
  on("preCreateChatMessage", markMessage);
  // Foundry 14 stores a template as a region.
  for (const type of ["MeasuredTemplate", "Region"]) {
    on(`preCreate${type}`, () => {
      for (const watch of watches.values()) watch.hasHappened = true;
    });
  }
}
