// "Test connection": walks the way to the daemon and names the first step that fails, with its remedy.
import { Connection, PROTOCOL, socketUrl, WRONG_TOKEN } from "../../core/connection.mjs";
import { choose } from "../dialogs.mjs";
import { html, MODULE, t, untyped } from "../foundry.mjs";
import { savedLink } from "../pairing.mjs";
import { systemProblem } from "../system.mjs";
import { problems } from "./sheets.mjs";

const PATIENCE_MS = 4000;

/** @param {URL | Location} url */
const isLoopback = ({ hostname }) => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** A refusal by the browser looks like a daemon that is down, so ask the browser. @param {URL} url */
async function whyUnreachable(url) {
  // On a plain http page the permission reads as denied, and cannot be granted.
  if (!isSecureContext) return "DownInsecure";
  const isPlainFromHttps = location.protocol === "https:" && url.protocol === "ws:";
  if (isPlainFromHttps && !isLoopback(url)) return "Mixed";
  for (const name of ["loopback-network", "local-network-access"]) {
    const permission = await navigator.permissions?.query(untyped({ name })).catch(() => null);
    if (permission?.state === "denied") return "Permission";
  }
  return isPlainFromHttps ? "DownHosted" : "Down";
}

/** Says hello on a link of its own. Resolves with it, closed. @param {string} url @param {string} token @returns {Promise<Connection>} */
function tryHello(url, token) {
  return new Promise((resolve) => {
    const finish = () => {
      connection.close();
      resolve(connection);
    };
    const onState = (/** @type {string} */ state) => ["open", "refused"].includes(state) && finish();
    const connection = new Connection({ url, token, client: "tabletop", onState });
    setTimeout(finish, PATIENCE_MS);
    connection.open();
  });
}

/** Each step as whether it passed and a sentence. @returns {AsyncGenerator<[boolean, string]>} */
async function* steps() {
  const { address, token } = savedLink();
  const url = new URL(socketUrl(address));
  const health = await fetch(new URL("health", url.href.replace(/^ws/, "http")), {
    signal: AbortSignal.timeout(PATIENCE_MS),
  })
    .then((response) => response.json())
    .catch(() => null);
  if (!health?.protocol) return yield [false, t(`Test.${await whyUnreachable(url)}`, { address })];
  yield [true, t("Test.Running", { address, version: health.version })];

  const versions = { daemon: health.version, module: game.modules.get(MODULE)?.version };
  if (health.protocol !== PROTOCOL) return yield [false, t("Test.Version", versions)];
  yield [true, t("Test.Versions", versions)];

  if (!token) return yield [false, t("Test.Unpaired")];
  const { welcome, lastClose } = await tryHello(url.href, token);
  if (!welcome) return yield [false, t(lastClose.code === WRONG_TOKEN ? "Test.Token" : "Test.Socket", lastClose)];
  if (welcome.role !== "gm") return yield [false, t("Test.Token")];
  yield [true, t("Test.Paired", welcome)];

  if (!game.user.can("SETTINGS_MODIFY")) yield [false, t("Test.Role")];
  if (!systemProblem) yield [true, t("Test.System", { system: game.system.id, version: game.system.version })];
  for (const problem of problems()) yield [false, problem];
}

export async function openDiagnosis() {
  const lines = [];
  for await (const [passed, text] of steps()) {
    lines.push(html`<li class="${passed ? "spellbridge-passed" : "spellbridge-failed"}">${text}</li>`);
  }
  const content = html`<ul class="spellbridge-steps">${lines}</ul>`;
  if ((await choose(t("Button.test"), content, ["close", "again"], { width: 480 }))?.action === "again")
    await openDiagnosis();
}
