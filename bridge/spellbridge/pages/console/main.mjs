/** The console's start-up: sign in, connect, and draw the pages once the table is known. */
import { WRONG_TOKEN } from "/js-shim/core/connection.mjs";
import { fill, hint, ignoreSecondClick } from "/pages/shared/elements.mjs";
import { connect, keepToken, keptToken, redeem } from "./daemon.mjs";
import { frame } from "./frame.mjs";
import { makePages } from "./pages.mjs";
import { notices, notifyError } from "./parts/notices.mjs";
import { showSignedOut, showSplash } from "./signed-out.mjs";
import { emit, load, receive, setPresence, setTokens, store } from "./store.mjs";

/** @import { Connection } from "/js-shim/core/connection.mjs" */
/** @import { FromDaemon } from "/js-shim/core/protocol" */

let drawn = false;
let firstToken = "";

function draw() {
  drawn = true;
  const ready = store.demo || store.rulesChosen || store.casters.size > 0;
  fill(document.body, frame(makePages(), ready ? "table" : "setup"), notices);
}

const reloadIfTokenChanged = () => keptToken() !== firstToken && location.reload();

/** @param {string} state @param {Connection} connection */
async function onState(state, { welcome, lastClose }) {
  store.online = state === "open";
  emit("online");
  if (state === "refused") {
    // Another tab of this browser may have replaced the token, and kept the new one.
    addEventListener("storage", reloadIfTokenChanged);
    reloadIfTokenChanged();
    const wrong = "This browser's sign-in was replaced or revoked, or belongs to another table.";
    showSignedOut(lastClose.code === WRONG_TOKEN ? wrong : lastClose.reason);
  } else if (store.online && welcome) {
    if (welcome.role !== "gm") return showSignedOut("That token is not a GM's, and the console needs one that is.");
    const answer = await load(welcome);
    if (!drawn) draw();
    if (answer.type === "error") notifyError(answer);
  }
}

/** @param {FromDaemon} message */
function onMessage(message) {
  if (message.type === "entry") receive(message);
  if (message.type === "presence") setPresence(message);
  if (message.type === "tokens") setTokens(message);
  if (message.type === "stream_settings") emit("stream", message);
}

/** The GM's own link has a `ticket` that works once, and a co-GM's has her `token`. @param {string} name */
const linkField = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

async function start() {
  const [ticket, token] = [linkField("ticket"), linkField("token")];
  let fault;
  if (ticket || token) history.replaceState(null, "", location.pathname);
  if (token) keepToken(token);
  if (ticket) {
    await redeem(ticket).catch(() => {
      fault = "That link has been used, or is too old.";
    });
  }
  firstToken = keptToken();
  if (!firstToken) return showSignedOut(fault);
  showSplash("Connecting…", hint("If this takes more than a moment, start Spellbridge again."));
  connect(onState, onMessage);
}

addEventListener("click", ignoreSecondClick, true);
// A new link pasted into this tab changes only the fragment, which loads nothing.
addEventListener("hashchange", () => (linkField("ticket") || linkField("token")) && location.reload());
start();
