// What outlives a restart of the sandbox.
/** @import { Memory, Prompt } from "../types" */

/** Unique, not secret. @param {number} [length] */
export const freshId = (length = 16) =>
  Array.from({ length }, () => Math.floor(Math.random() * 36).toString(36)).join("");

export const memory = () => /** @type {Memory} */ (state.Spellbridge);

/** Fills in what a new game lacks, or one that version 0.1.0 wrote. That version called its prompts `offers`. */
export function openMemory() {
  const { offers = [], ...kept } = /** @type {{offers?: Prompt[]}} */ (state.Spellbridge ?? {});
  /** @type {Memory} */
  const blank = {
    cursor: null,
    link: "",
    heard: 0,
    ticket: freshId(),
    outbox: [],
    prompts: offers,
    shown: {},
    spellIds: {},
  };
  state.Spellbridge = { ...blank, ...kept };
}
