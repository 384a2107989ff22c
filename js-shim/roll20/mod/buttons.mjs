// A button runs as whoever presses it, and anyone can type its command, so each press is authorised afresh.
/** @import { Intent } from "../types" */
import { controls, Mistake } from "./characters.mjs";
import { memory } from "./memory.mjs";
import { submit, withdraw } from "./outbox.mjs";
import { closePrompt, isUnpaid, postCalledOff, UNPAID_BUTTONS } from "./prompts.mjs";

/**
 * One press uses up all of a card's buttons.
 * @param {string} player
 * @param {string} text The prompt's id, the button's key, and what she typed if the button asked.
 */
export function press(player, text) {
  const [, id, key, typed] = /^(\w+) (\w+)(.*)$/s.exec(text) ?? [];
  const prompt = memory().prompts.find((each) => each.id === id);
  const isGeneral = prompt && isUnpaid(prompt) && Object.keys(UNPAID_BUTTONS).includes(key);
  const button = isGeneral ? UNPAID_BUTTONS[key] : prompt?.buttons[Number(key)];
  if (!prompt || !button)
    throw new Mistake("That card has been answered, or is too old. Type !mana to see what is open.");
  const { intent } = prompt;
  const gm = playerIsGM(player);
  if ((button.gm || intent.type === "adjust") && !gm) throw new Mistake("Only the GM can do that.");
  if (!controls(player, getObj("character", intent.character ?? ""))) throw new Mistake("That is not your character.");
  if (button.changes) {
    const options = {
      ...intent.options,
      ...button.changes.options,
      ...(button.asks && { [button.asks]: typed.trim() }),
    };
    // The GM may answer for a player, who should still see what follows. That gives the player's cast no new rights.
    const asker = {
      player: (gm && intent.player) || player,
      gm: gm && (button.gm || intent.gm || intent.type !== "cast"),
    };
    submit({ ...intent, terms: undefined, ...button.changes, options, ...asker });
  } else callOff(intent);
  closePrompt(prompt);
}

/** @param {Intent} intent */
function callOff(intent) {
  // An intent that was answered without an entry has lost its id. One that has it may have been booked.
  const waiting = memory().outbox.find(({ id }) => id === intent.id);
  if (intent.id && waiting?.handed !== false)
    throw new Mistake("That may have reached Spellbridge. The GM can undo it from its card.");
  withdraw(intent.id);
  postCalledOff(intent);
}
