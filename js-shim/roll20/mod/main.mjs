// Where Roll20's events come in.
import { PIPE_COMMAND } from "../pipe/frames.mjs";
import { afterWorkers } from "./attributes.mjs";
import { castCommand, manaCommand } from "./commands.mjs";
import { guarded } from "./guard.mjs";
import { hearExtension, STARTED } from "./link.mjs";
import { memory, openMemory } from "./memory.mjs";
import { wakeExtension, watchFor } from "./outbox.mjs";
import { changedSheet, touched } from "./sheets.mjs";
import { noticeSpellCard } from "./spell-cards.mjs";
import { keepPenalty } from "./standings.mjs";
import { POOL_ATTRIBUTE, showOnTokens } from "./tokens.mjs";
import { followTracker } from "./turn-tracker.mjs";

// One edit of a sheet changes many attributes, and a new token gets its character a moment later.
const SETTLING_MS = 1000;
const TRACKER_POLL_MS = 1000;
/** @type {Map<string, (message: ChatMessage, text: string) => void>} */
const COMMANDS = new Map([
  ["!cast", castCommand],
  ["!mana", manaCommand],
  [PIPE_COMMAND, hearExtension],
]);
/** The characters whose check is due. @type {Set<string>} */
const edited = new Set();

/** @param {ChatMessage} message */
function onChat(message) {
  if (message.playerid === "API") return;
  // A cast belongs to the round that the tracker shows now.
  guarded(followTracker)();
  if (message.type !== "api") return message.rolltemplate && noticeSpellCard(message);
  const [command] = message.content.split(/\s/);
  COMMANDS.get(command.toLowerCase())?.(message, message.content.slice(command.length));
}

function checkSheets() {
  const characters = [...edited];
  edited.clear();
  for (const character of characters) guarded(keepPenalty)(character);
  afterWorkers(guarded(() => changedSheet() && wakeExtension()));
}

/** @param {string} character */
function onEdit(character) {
  touched.add(character);
  if (!edited.size) setTimeout(checkSheets, SETTLING_MS);
  edited.add(character);
}

/** The pool is the daemon's, so an edit of its bar is put back. @param {Roll20Object<"attribute">} attribute */
const onAttribute = (attribute) =>
  (attribute.get("name") === POOL_ATTRIBUTE ? showOnTokens : onEdit)(attribute.get("_characterid"));

/** @param {Token} token */
function onToken(token) {
  const show = guarded(() => showOnTokens(token.get("represents")));
  setTimeout(show, SETTLING_MS);
}

/** A script that moves the turn fires no event. */
function pollTracker() {
  guarded(followTracker)();
  setTimeout(pollTracker, TRACKER_POLL_MS);
}

// Before `ready`, every object in the game is announced as new.
on("ready", () => {
  openMemory();
  on("chat:message", guarded(onChat));
  for (const event of ["add", "change", "destroy"]) on(`${event}:attribute`, guarded(onAttribute));
  on("change:character", (/** @type {Character} */ { id }) => onEdit(id));
  for (const event of ["add:graphic", "change:graphic:represents"]) on(event, onToken);
  for (const part of ["turnorder", "initiativepage"]) on(`change:campaign:${part}`, guarded(followTracker));
  memory().outbox.forEach(watchFor);
  wakeExtension({ started: STARTED });
  pollTracker();
});
