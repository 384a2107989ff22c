// Cards whose buttons continue an intent. What a button does stays in the Mod, so no name reaches a link.
/** @import { Audience, Button, Intent, Link, Prompt, Reply } from "../types" */
import { postCard, rollQuery } from "./cards.mjs";
import { hasPlayer } from "./characters.mjs";
import { guarded } from "./guard.mjs";
import { freshId, memory } from "./memory.mjs";

const MAX_PROMPTS = 100;
const REMINDER_MS = 60_000;

/** These work on any unpaid spell, whatever its own card offered. @type {Record<string, Button>} */
export const UNPAID_BUTTONS = {
  pay: { label: "Pay for it", changes: {} },
  off: { label: "Call it off", secondary: true },
  charge: { label: "Charge it", changes: { late: true, forced: true }, gm: true },
};

/** The spell has been played, and waits for an answer. An intent has no id once it has left the outbox. @param {Prompt} prompt */
export const isUnpaid = ({ intent }) => intent.type === "cast" && !intent.id && !!(intent.posted || intent.late);

/** @param {string | undefined} character */
export const unpaidSpells = (character) =>
  memory().prompts.filter((prompt) => character && prompt.intent.character === character && isUnpaid(prompt));

/** @param {Prompt} prompt */
export function closePrompt(prompt) {
  memory().prompts = memory().prompts.filter((each) => each !== prompt);
}

/** @param {Intent} intent @param {Pick<Reply, "to" | "hidden" | "hasSecrets">} reply @returns {Audience} */
export function audienceOf({ character, player, secret, gm }, { to, hidden, hasSecrets }) {
  const found = getObj("character", character ?? "");
  if (hidden || (gm && !(found && hasPlayer(found)))) return { gm: true };
  if (to === "asker") return { players: [player] };
  return to === "both" || secret || hasSecrets ? { gm: true, players: [player] } : {};
}

/** @param {string} id @param {[key: string | number, button: Button][]} buttons @returns {Link[]} */
const linksFor = (id, buttons) =>
  buttons.map(([key, button]) => ({
    ...button,
    command: `!mana press ${id} ${key}${button.asks ? ` ${rollQuery(button.label)}` : ""}`,
  }));

/** Keeps the buttons, and returns their links. @param {Intent} intent @param {Button[]} buttons */
export function openPrompt(intent, buttons) {
  if (!buttons.length) return [];
  const prompt = { id: freshId(), intent, buttons };
  const { prompts } = memory();
  if (prompts.length >= MAX_PROMPTS) closePrompt(prompts.find((each) => !isUnpaid(each)) ?? prompts[0]);
  memory().prompts.push(prompt);
  if (isUnpaid(prompt))
    setTimeout(
      guarded(() => remind(prompt)),
      REMINDER_MS,
    );
  return linksFor(prompt.id, [...buttons.entries()]);
}

/** @param {Prompt} prompt */
const unpaidLinks = (prompt) => linksFor(prompt.id, Object.entries(UNPAID_BUTTONS));

/** Tells the caster and the GM of a spell that is still unpaid. @param {Prompt} prompt @param {Audience} [audience] */
export function remind(prompt, audience = audienceOf(prompt.intent, { to: "both" })) {
  if (!memory().prompts.includes(prompt)) return;
  const { name, spell = "A spell" } = prompt.intent;
  postCard({ who: name, title: spell, headline: "Still not paid for", tone: "pending" }, audience, unpaidLinks(prompt));
}

/** Posts the answer to an intent that made no entry. @param {Intent} intent @param {Reply} reply */
export function postReply(intent, reply) {
  const audience = audienceOf(intent, reply);
  // The table has seen the spell's own card, so it is told that the spell waits, but not the true figures.
  if (intent.posted && audience.gm && !audienceOf(intent, { ...reply, hasSecrets: false }).gm) {
    postCard({ who: reply.who, title: reply.title, headline: "Not cast yet", tone: "pending" }, {});
  }
  postCard(reply, audience, openPrompt({ ...intent, ...reply.resume, id: "" }, reply.buttons ?? []));
  if (intent.type === "status") for (const prompt of unpaidSpells(intent.character)) remind(prompt, audience);
}

/** @param {Intent} intent @param {string} [headline] */
export function postCalledOff(intent, headline = "Called off.") {
  const advice = intent.posted ? " Ignore the spell's own card." : "";
  const card = {
    who: intent.name,
    title: intent.spell ?? "Spellbridge",
    headline: headline + advice,
    tone: "abandoned",
  };
  postCard(card, audienceOf(intent, { to: intent.type === "cast" ? "table" : "asker" }));
}
