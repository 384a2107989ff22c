// All that the Mod says. Stray chat syntax in a message would stop the whole sandbox.
/** @import { Audience } from "../types" */
import { Frames } from "../pipe/frames.mjs";
import { folded } from "../pipe/names.mjs";
import { playersOf } from "./characters.mjs";

const SPEAKER = "Spellbridge";
// A whisper's address cannot be escaped, so it must hold nothing that chat interprets.
const UNSAFE_ADDRESS = /["[\]{}<>*`\p{Cc}]|(^|\s)#/u;
export const pipeFrames = new Frames(SIGNING_KEY, "mod");

/** Every string that a person wrote passes through here. @param {unknown} text */
export const escaped = (text) =>
  String(text)
    .replace(/[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu, " ")
    .replace(/[^A-Za-z0-9 ]/gu, (mark) => `&#${mark.codePointAt(0)};`);

/** @param {object} message */
export function tellExtension(message) {
  for (const frame of pipeFrames.pack(message)) {
    sendChat(SPEAKER, `/w gm <div style="display:none">${frame}</div>`, null, { noarchive: true });
  }
}

/** @param {string} id */
export const playerName = (id) => getObj("player", id)?.get("_displayname") ?? "";

/**
 * A name by which a whisper reaches this player and no other: her own, or that of a character that is hers alone.
 * Roll20 may take a name for any longer one that begins with it, so each of those must be harmless too.
 * @param {string} player
 */
function addressOf(player) {
  const names = [
    ...findObjs({ _type: "player" }).map(({ id }) => ({ name: playerName(id), readers: playerIsGM(id) ? [] : [id] })),
    ...findObjs({ _type: "character" }).map((each) => ({ name: each.get("name"), readers: playersOf(each) })),
  ];
  const isHers = (/** @type {{readers: string[]}} */ { readers }) => readers.join() === player;
  const alike = (/** @type {string} */ name) => names.filter((each) => folded(each.name).startsWith(folded(name)));
  const own = names.flatMap((each) => (isHers(each) && !UNSAFE_ADDRESS.test(each.name) ? each.name : []));
  const usable = own.filter((name) => folded(name) && folded(name) !== "gm");
  // At worst the second kind of name takes the whisper to the GM.
  return (
    usable.find((name) => alike(name).every(isHers)) ??
    usable.find((name) => alike(name).every((each) => isHers(each) || !each.readers.length))
  );
}

/** What cannot be whispered to a player goes to the GM. @param {string} html @param {Audience} audience */
export function say(html, { gm, players }) {
  if (!gm && !players) return sendChat(SPEAKER, html);
  const readers = [...new Set(players)].flatMap((id) => (id && !playerIsGM(id) ? id : []));
  const addresses = readers.map(addressOf);
  for (const address of addresses) if (address) sendChat(SPEAKER, `/w "${address}" ${html}`);
  const unreached = readers.filter((_, index) => !addresses[index]);
  if (gm || unreached.length || !readers.length) sendChat(SPEAKER, `/w gm ${html}`);
  // What is also for the GM may be a secret, of which the table must get no hint.
  for (const id of gm ? [] : unreached) {
    const advice = "Roll20 cannot whisper safely to that name, so the GM has your answer. Change your display name.";
    sendChat(SPEAKER, escaped(`${playerName(id)}: ${advice}`));
  }
}
