// This tab's link to the daemon. `start.mjs` gives it its work.
/** @import { Host } from "../../core/host" */
import { socketUrl, Unreachable } from "../../core/connection.mjs";
import { Tabletop } from "../../core/tabletop.mjs";
import { setSetting, setting } from "../foundry.mjs";
import { linkKey, savedLink } from "../pairing.mjs";

const WRITE_PATIENCE_MS = 8000;

/** @type {Tabletop} */
export let tabletop;

/** @param {{address?: string, token?: string}} changes */
export async function saveLink(changes) {
  await setSetting("links", { ...setting("links"), [linkKey()]: { ...savedLink(), ...changes } });
  dial();
}

/** @param {Host} host */
export function createLink(host) {
  tabletop = new Tabletop(host);
  dial();
}

function dial() {
  const { address, token } = savedLink();
  if (token) tabletop.connection.open({ url: socketUrl(address), token });
  else tabletop.connection.close();
}

/**
 * One write, under the lease. Foundry never answers one that was out when its link dropped, and the queue must go on.
 * @param {() => Promise<unknown>} action
 */
export function commit(action) {
  tabletop.checkLease();
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Unreachable("Foundry did not answer")), WRITE_PATIENCE_MS);
    action().then(resolve, reject);
  });
}

/** The key of the light's text. */
export function linkState() {
  const { state } = tabletop.connection;
  if (setting("pairing").handedBack) return "handedBack";
  if (state === "open") return tabletop.acting ? "acting" : "standby";
  return { closed: "unpaired", connecting: "offline", refused: "refused" }[state];
}
