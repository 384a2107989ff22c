// The extension's service worker. It holds the token and the socket, out of the Roll20 page's reach.
import { obtainToken, PROTOCOL, socketUrl } from "../../core/connection.mjs";
import { hmac } from "../pipe/hmac.mjs";
import { Bridge } from "./bridge.mjs";
import { Tab } from "./tab.mjs";

const AWAKE_MS = 20_000;
const { version } = chrome.runtime.getManifest();
const bridge = new Bridge(showStatus);
const { connection } = bridge.tabletop;
/** @type {Tab[]} */
let tabs = [];
/** @type {{address: string, token: string} | undefined} */
let paired;
/** @type {{code?: string, failure?: string, abort?: AbortController}} */
let pairing = {};
let lastShown = "";

/** The daemon works out the same key for the Mod script. */
const signingKey = () => hmac(paired?.token ?? "", "roll20");

/** What the GM should know, and whether all is well. @returns {[text: string, ok?: boolean]} */
function diagnosis() {
  if (pairing.code) return ["Approve this code in the Spellbridge console."];
  if (pairing.failure) return [pairing.failure];
  if (!paired) return ["Not paired yet. Start Spellbridge, then press Pair."];
  if (connection.state === "refused") return [connection.lastClose.reason];
  if (connection.state !== "open")
    return ["Spellbridge is not running. Casts are recorded, and charged when it is back."];
  if (!tabs.length) return ["Paired. Open your Roll20 game as its GM, or reload its tab."];
  if (!bridge.canAct() && tabs.some((tab) => tab.isOutdated))
    return ["The Mod script is of another release. Paste it again from the console, and its casts are then charged."];
  if (!bridge.canAct())
    return ["The Mod does not answer, so casts are not charged. Paste its script, or restart the sandbox."];
  if (!bridge.tabletop.acting) return ["Standing by: another GM's tab is bridging this table.", true];
  return bridge.fault ? [bridge.fault] : [`Bridging Roll20 to ${connection.welcome?.table}.`, true];
}

function showStatus() {
  const [text, ok = false] = diagnosis();
  const problems = [...bridge.jobs.problems.values()].slice(0, 20).map((problem) => problem.slice(0, 400));
  const mod = bridge.tab?.version;
  if (mod && mod !== version)
    problems.push(`The Mod script is version ${mod} and the extension ${version}. Update both.`);
  const status = { text, ok, problems, code: pairing.code, isPaired: !!paired && connection.state !== "refused" };
  const health = { mod_ok: !!mod, keeps_time: !!mod && !!bridge.tab?.isInFight };
  const shown = JSON.stringify([status, health, connection.state, tabs.map((tab) => tab.isOurGame)]);
  if (shown === lastShown) return;
  lastShown = shown;
  chrome.storage.session.set({ status });
  chrome.action.setBadgeText({ text: ok || !tabs.length ? "" : "!" });
  for (const tab of tabs) tab.warn(tab.isOurGame && !ok ? text : "");
  connection.send({
    type: "report",
    platform: "Roll20",
    platform_version: "extension",
    system: "Mod",
    system_version: mod,
    version,
    problems,
    ...health,
  });
}

function onTabs() {
  bridge.choose(tabs);
  showStatus();
}

async function connect() {
  ({ paired } = await chrome.storage.local.get("paired"));
  if (paired) {
    bridge.jobs.forget();
    connection.open({ url: socketUrl(paired.address), token: paired.token });
    for (const tab of tabs) tab.useKey(signingKey());
  } else connection.close();
  onTabs();
}

/** Done here because the popup closes when the GM turns to the console. @param {{address: string, table: string}} wish */
async function pair({ address, table }) {
  pairing.abort?.abort();
  const attempt = { abort: new AbortController() };
  pairing = attempt;
  const awake = setInterval(chrome.runtime.getPlatformInfo, AWAKE_MS);
  const onCode = (/** @type {string} */ code) => Object.assign(attempt, { code }) && showStatus();
  try {
    const first = { type: "pair", protocol: PROTOCOL, name: "Roll20 extension", table };
    const { token } = await obtainToken(socketUrl(address), first, { onCode, signal: attempt.abort.signal });
    pairing = {};
    await chrome.storage.local.set({ paired: { address, token } });
  } catch (error) {
    const failure = /** @type {Error} */ (error).message || `Spellbridge does not answer at ${address}. Is it running?`;
    if (pairing === attempt) pairing = { failure };
  }
  clearInterval(awake);
  showStatus();
}

chrome.runtime.onConnect.addListener((/** @type {any} */ port) => {
  const tab = new Tab(port, { onChange: onTabs, onWake: () => tab === bridge.tab && bridge.fetch() });
  tabs.push(tab);
  port.onDisconnect.addListener(() => {
    tab.close();
    tabs = tabs.filter((each) => each !== tab);
    onTabs();
  });
  if (paired) tab.useKey(signingKey());
  showStatus();
});
chrome.runtime.onMessage.addListener((/** @type {any} */ message) => {
  if (message.pair) pair(message.pair);
});
chrome.storage.local.onChanged.addListener(connect);
connect();
