// The chat commands !cast and !mana.
/** @import { Intent } from "../types" */
import { folded } from "../pipe/names.mjs";
import { press } from "./buttons.mjs";
import { postCard } from "./cards.mjs";
import { allCharacters, hasPlayer, Mistake, subjectOf } from "./characters.mjs";
import { memory } from "./memory.mjs";
import { submit } from "./outbox.mjs";
import { closePrompt, postCalledOff, unpaidSpells } from "./prompts.mjs";
import { setRound } from "./turn-tracker.mjs";

const HOUR_SECONDS = 3600;
const REST_LENGTH = /(?:^|\s)(?:(short)|long|(\d{1,4}) ?h(?:ours?)?)(?=\s|$)/i;
/** @type {[string, string][]} */
const HELP = [
  ["!cast", "Choose a spell"],
  ["!cast Fireball", "Cast it. Add --secret to whisper, or --as Mira for another character"],
  ["!cast Pearl", "Use an item. For a bonded item, add --ability and its name to the spell"],
  ["!mana", "What is left, and what is not paid for"],
  ["!mana rest", "A full rest. There are also !mana rest short and !mana rest 2 hours"],
  ["For the GM", "!mana rest all, !mana +2 Ley line, !mana set 5, !mana amend 12 strained 4, !mana round 3"],
];

/** Splits `words --option value --flag`. @param {string} text */
function parseCommand(text) {
  const [words, ...rest] = ` ${text}`.split(/\s--(?=[a-z])/i);
  const pairs = rest.map((part) => [part.split(/\s/)[0].toLowerCase(), part.replace(/^\S+/, "").trim()]);
  /** @type {Record<string, string>} */
  const { as: name, secret, ...options } = Object.fromEntries(pairs);
  return { words: words.trim(), name, secret: secret !== undefined, options };
}

/** @param {string} what @param {string} text */
function typedNumber(what, text) {
  const number = text.replace("−", "-");
  if (!/^[+-]?\d{1,6}$/.test(number)) throw new Mistake(`${what} needs a whole number of at most six digits.`);
  return Number(number);
}

/** @param {ChatMessage} message @param {boolean} secret */
const askerOf = ({ playerid }, secret) => ({ player: playerid, gm: playerIsGM(playerid), secret });

/** @param {ChatMessage} message @param {string} text */
export function castCommand(message, text) {
  const { words, name, secret, options: typed } = parseCommand(text);
  const { level, class: book, ...options } = typed;
  const spell = {
    spell: words || undefined,
    level: level === undefined ? undefined : typedNumber("--level", level),
    book,
  };
  submit({ type: "cast", ...askerOf(message, secret), ...subjectOf(message, name), ...spell, options });
}

/** @param {ChatMessage} message @param {string} text */
export function manaCommand(message, text) {
  // What she typed in answer to a button may hold anything, so it is not parsed.
  if (/^\s*press\b/i.test(text)) return press(message.playerid, text.replace(/^\s*press\s*/i, ""));
  const { words, name, secret, options } = parseCommand(text);
  const unknown = Object.keys(options).find((option) => option !== "run");
  if (unknown) throw new Mistake(`There is no option --${unknown}. There are: --as, --secret.`);
  const [first, ...rest] = words.split(/\s+/);
  const [verb, asker] = [first.toLowerCase(), askerOf(message, secret)];
  /** @param {Intent["type"]} type @param {Intent["fields"]} [fields] */
  const forSubject = (type, fields) => submit({ type, ...asker, ...subjectOf(message, name), fields });

  if (!verb) return forSubject("status");
  if (verb === "rest") return restCommand(message, rest.join(" "), { name, secret });
  if (verb === "set")
    return forSubject("adjust", { set: typedNumber("set", rest[0] ?? ""), reason: rest.slice(1).join(" ") });
  if (/^[+−-]\d/.test(verb))
    return forSubject("adjust", { grant: typedNumber("A change", verb), reason: rest.join(" ") });
  if (verb === "round") {
    if (!asker.gm) throw new Mistake("Only the GM can do that.");
    return setRound(typedNumber("round", rest[0] ?? ""));
  }
  if (verb === "undo" || verb === "amend") {
    if (options.run && options.run !== memory().cursor?.run) throw new Mistake("That card is from before a restore.");
    const entry = typedNumber(verb, rest[0] ?? "");
    if (entry < 1) throw new Mistake("Entries are numbered from 1. Each card shows its number.");
    return submit({
      type: "choice",
      ...asker,
      request: { type: verb, entry, ...(verb === "amend" && amendment(rest)) },
    });
  }
  const headline = verb === "help" ? "" : `There is no command !mana ${first.slice(0, 40)}.`;
  postCard(
    { title: "Spellbridge", subtitle: `Mod ${SCRIPT_VERSION}`, headline, lines: HELP },
    { players: [asker.player] },
  );
}

/** An outcome, a damage, or both. What is left out stays as it is. @param {string[]} words */
function amendment([entry, ...words]) {
  const [outcome, damage] = [words.find((word) => /^\p{L}/u.test(word)), words.find((word) => !/^\p{L}/u.test(word))];
  if (!words.length || words.length > [outcome, damage].filter(Boolean).length)
    throw new Mistake(`Give an outcome, a damage or both, as in !mana amend ${entry} strained 4.`);
  if (damage && typedNumber("The damage", damage) < 0) throw new Mistake("The damage cannot be below 0.");
  return { outcome: outcome?.toLowerCase(), damage: damage && Number(damage) };
}

/** @param {ChatMessage} message @param {string} words @param {{name?: string, secret: boolean}} options */
function restCommand(message, words, { name, secret }) {
  // A character may be called Long John.
  const isName = allCharacters().some((each) => folded(each.get("name")) === folded(words));
  const [length = "", short, hours] = (!isName && REST_LENGTH.exec(words)) || [];
  const fields = short ? { length: "short" } : hours ? { hours: Number(hours) } : undefined;
  const [who, asker] = [words.replace(length, "").trim(), askerOf(message, secret)];
  const isParty = folded(who) === "all";
  if (isParty && !asker.gm) throw new Mistake("Only the GM can rest the whole party.");
  const subjects = isParty ? partyCasters() : [subjectOf(message, who || name)];
  for (const subject of subjects) {
    if (!fields) closeUnpaid(subject.character);
    submit({ type: "rest", ...asker, ...subject, fields });
  }
  if (!isParty) return;
  const seconds = HOUR_SECONDS * (short ? 1 : Number(hours ?? 8));
  submit({ type: "clock", gm: true, request: { type: "clock", round: 0, seconds } });
}

function partyCasters() {
  const party = allCharacters().filter((each) => hasPlayer(each) && memory().shown[each.id]);
  if (!party.length) throw new Mistake("Spellbridge knows no player's caster yet.");
  return party.map((each) => ({ character: each.id, name: each.get("name") }));
}

/** Today's spells must not be paid for from tomorrow's pool. @param {string | undefined} character */
function closeUnpaid(character) {
  for (const prompt of unpaidSpells(character)) {
    closePrompt(prompt);
    if (prompt.intent.late) submit({ ...prompt.intent, forced: true });
    else postCalledOff(prompt.intent, "Never paid for, so it was not cast.");
  }
}
