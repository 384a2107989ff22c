/** The console's one connection to the daemon, and the token that this browser keeps for it. */

/** @import * as Protocol from "/js-shim/core/protocol" */
import { Connection, obtainToken, randomId, socketUrl } from "/js-shim/core/connection.mjs";

/**
 * The answers to queries, by the query's type.
 * @typedef {object} QueryAnswers
 * @property {Protocol.State} state
 * @property {Protocol.Entries} history
 * @property {Protocol.CastableNow} castable
 * @property {Protocol.Tokens} tokens
 * @property {Protocol.Presence} presence
 * @property {Protocol.Checkup} checkup
 * @property {Protocol.Recap} recap
 * @property {Protocol.Script} roll20_script
 * @property {Protocol.Network} network
 * @property {Protocol.InviteLink} invite_link
 * @property {Protocol.RulesPreview} preview_rules
 * @property {Protocol.RulesText} read_rules
 * @property {Protocol.RulesText} write_rules
 * @property {Protocol.ClassTables} class_tables
 * @property {Protocol.SheetDrafts} class_sheet
 * @property {Protocol.SheetDrafts} read_stat_blocks
 * @property {Protocol.SheetDrafts} add_spells
 * @property {Protocol.SheetDrafts} change_level
 * @property {Protocol.Done} install_module
 * @property {Protocol.Done} test_alert
 * @property {Protocol.StreamSettings} stream_settings
 * @property {Protocol.Portrait} portrait
 * @property {Protocol.DesignSaved} save_design
 */

/**
 * @template {string} Type
 * @typedef {Type extends keyof QueryAnswers ? QueryAnswers[Type] : Protocol.FromDaemon} AnswerTo
 */

const TOKEN_KEY = "spellbridge.token";
const TOO_LARGE = 1009;
const ATTEMPTS = 3;
const url = socketUrl(location.origin);

/** The code of an error that holds only until the connection is back. */
export const OFFLINE = "offline";

/** @type {Connection} */
let connection;
/** @type {(message: Protocol.FromDaemon) => void} */
let deliver;
const connectionEvents = new EventTarget();

/** The ids of requests that the GM cancelled after they were sent. The daemon may still book them. */
export const cancelledRequests = new Set();

export const keptToken = () => localStorage.getItem(TOKEN_KEY) ?? "";

/** @param {string} token */
export function keepToken(token) {
  if (token === keptToken()) return;
  localStorage.setItem(TOKEN_KEY, token);
  connection?.open({ token });
}

/** Trades the one-time link's ticket for the GM token. @param {string} ticket */
export async function redeem(ticket) {
  keepToken((await obtainToken(url, { type: "sign_in", ticket })).token);
}

/**
 * @param {(state: string, connection: Connection) => void} onState
 * @param {(message: Protocol.FromDaemon) => void} onMessage Also hears the entries that answer this page's requests.
 */
export function connect(onState, onMessage) {
  deliver = onMessage;
  connection = new Connection({
    url,
    token: keptToken(),
    client: "console",
    onMessage: (message) => onMessage(/** @type {Protocol.FromDaemon} */ (message)),
    onState(state) {
      if (state === "open") connectionEvents.dispatchEvent(new Event("open"));
      onState(state, connection);
    },
  });
  connection.open();
}

/** @param {string} code @param {string} message @returns {Protocol.Refusal} */
const failure = (code, message) => ({ type: "error", id: null, code, message });

/**
 * Resolves with the daemon's answer, or with an error of the page's own. A request that was under way when the
 * connection dropped is sent again with the same id, so it happens once.
 * @template {string} Type
 * @param {{type: Type, id?: string} & Record<string, unknown>} request
 * @param {AbortSignal} [cancel] Stops it from being sent again.
 * @returns {Promise<AnswerTo<Type> | Protocol.Refusal>}
 */
export async function ask(request, cancel) {
  if (connection.state !== "open") return failure(OFFLINE, "Spellbridge is not connected, so nothing was changed.");
  const id = request.id ?? randomId();
  cancel?.addEventListener("abort", () => cancelledRequests.add(id));
  for (let attempt = 0; attempt < ATTEMPTS && !cancel?.aborted; attempt++) {
    const answer = await connection.request({ ...request, id }).catch(() => undefined);
    if (answer?.type === "entry") deliver(answer);
    if (answer) return answer;
    if (connection.lastClose.code === TOO_LARGE) return failure("limit", "That is too large for Spellbridge to take.");
    await new Promise((resume) => connectionEvents.addEventListener("open", resume, { once: true }));
  }
  return failure(
    "unanswered",
    "The connection to Spellbridge keeps dropping. The log shows whether that went through.",
  );
}
