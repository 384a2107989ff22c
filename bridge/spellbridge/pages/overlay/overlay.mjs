/** The overlay's start-up. Faults go to the browser's console, which OBS copies to its log, and never on air. */

import { Connection, socketUrl } from "/js-shim/core/connection.mjs";
import { Display } from "./display.mjs";
import { readOptions } from "./options.mjs";
import { playSample, SAMPLE_CASTER } from "./sample.mjs";

/** Another daemon, such as the demo, may hold the port for a while, so even a refusal is not for ever. */
const RETRY_REFUSED_MS = 60_000;

/** @param {Display} display @param {string} token */
function goLive(display, token) {
  const connection = new Connection({
    url: socketUrl(location.origin),
    token,
    // Only the console frames this page from the same origin, and nobody is watching its previews.
    client: frameElement ? "preview" : "overlay",
    onMessage: (message) => display.receive(/** @type {any} */ (message)),
    onState(state) {
      // While the daemon is merely away, the last bars stay up.
      if (state !== "refused") return;
      display.receive({ type: "snapshot", seq: 0, blank: false, casters: [] });
      console.error("Spellbridge refused this overlay. Copy its address from the console again.");
      setTimeout(() => connection.open(), RETRY_REFUSED_MS);
    },
  });
  connection.open();
}

const options = readOptions(location.search);
const { view, theme, position } = options;
for (const problem of options.problems) console.error(`Spellbridge overlay: ${problem}`);
Object.assign(document.documentElement.dataset, { view, theme, position });
document.documentElement.style.setProperty("--scale", String(options.scale));

const root = /** @type {HTMLElement} */ (document.querySelector(".stage"));
if (options.sample) {
  const caster = view === "caster" ? SAMPLE_CASTER : null;
  playSample(new Display(root, { ...options, caster }), (options.delay + options.hold + 1) * 1000);
} else if (options.token) {
  goLive(new Display(root, options), options.token);
}
