// An error that left a handler or a timer would stop every script in the game.
import { postNotice } from "./cards.mjs";
import { Mistake } from "./characters.mjs";

/** @template [Subject=void] @param {(subject: Subject) => unknown} handler @returns {(subject: Subject) => void} */
export const guarded = (handler) => (subject) => {
  try {
    handler(subject);
  } catch (error) {
    const { message, stack } = /** @type {Error} */ (error);
    if (error instanceof Mistake)
      return postNotice("Not done", message, {
        players: [/** @type {Partial<ChatMessage> | undefined} */ (subject)?.playerid],
      });
    log(`Spellbridge: ${stack}`);
    postNotice("Spellbridge met a fault", message, { gm: true });
  }
};
