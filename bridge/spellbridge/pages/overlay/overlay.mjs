/** The overlay's start-up. Faults go to the browser's console, which OBS copies to its log, and never on air. */

/** @import { Design, FromDaemon, Styling } from "/js-shim/core/protocol" */
import { Connection, socketUrl } from "/js-shim/core/connection.mjs";
import { Display } from "./display.mjs";
import { Looks } from "./looks.mjs";
import { mediaAddress, readOptions } from "./options.mjs";
import { playSample, SAMPLE_CASTER, SAMPLE_LOOKS, samplePortrait } from "./sample.mjs";
import { Sounds } from "./sounds.mjs";

/** Another daemon, such as the demo, may hold the port for a while, so even a refusal is not for ever. */
const RETRY_REFUSED_MS = 60_000;
const NO_DESIGN = "Spellbridge overlay: its design was deleted. Download the file of another from the console.";
const REFUSED =
  "Spellbridge refused this overlay: the viewer token was replaced. Refreshing cannot help. " +
  "Download a new overlay file, or copy a new address, from the console's Stream page.";

/** Only the console frames this page from the same origin, and nobody is watching its previews. */
const isPreview = Boolean(frameElement);
const address = readOptions(location.search);
const root = /** @type {HTMLElement} */ (document.querySelector(".stage"));
const looks = new Looks();
const sounds = new Sounds();
const display = new Display(root, { options: address, looks, sounds });

/** @param {Design} [design] */
function configure(design) {
  const options = readOptions(location.search, design);
  if (options.sample) options.caster = options.view === "caster" ? SAMPLE_CASTER : null;
  // A design may hold a delay or a single caster, so the defaults must not stand in for one that is gone.
  else if (options.design && !design) {
    console.error(NO_DESIGN);
    Object.assign(options, { view: "caster", caster: null });
  }
  if (isPreview) options.sounds = [];
  const { view, theme, position } = options;
  Object.assign(document.documentElement.dataset, { view, theme, position });
  document.documentElement.style.setProperty("--scale", String(options.scale));
  display.configure(options);
}

/** @param {Styling} styling */
function restyle(styling) {
  /** @param {string} file */
  const addressOf = (file) => mediaAddress(address.token, file);
  const wanted = readOptions(location.search, styling.design).sounds;
  const files = Object.entries(styling.sounds).filter(([cue]) => wanted.includes(cue) && !isPreview);
  sounds.load(files.map(([cue, file]) => [cue, addressOf(file)]));
  looks.replace(styling.looks, addressOf);
  configure(styling.design);
}

function goLive() {
  /** @type {FromDaemon[] | undefined} What came before the styling, which says how long it must wait. */
  let early;

  /** @param {FromDaemon} message */
  function receive(message) {
    if (message.type === "styling") {
      restyle(message);
      for (const earlier of early ?? []) display.receive(earlier);
      early = undefined;
    } else if (early) early.push(message);
    else display.receive(message);
  }

  const connection = new Connection({
    url: socketUrl(location.origin),
    token: address.token,
    client: isPreview ? "preview" : "overlay",
    onMessage: (message) => receive(/** @type {FromDaemon} */ (message)),
    onState(state) {
      if (state === "open") {
        early = [];
        connection.send({ type: "overlay_report", design: address.design, view: address.givenView });
      }
      // While the daemon is merely away, the last bars stay up.
      if (state !== "refused") return;
      display.receive({ type: "snapshot", seq: 0, blank: false, casters: [] });
      console.error(REFUSED);
      setTimeout(() => connection.open(), RETRY_REFUSED_MS);
    },
  });
  connection.open();
}

for (const problem of address.problems) console.error(`Spellbridge overlay: ${problem}`);
if (address.sample) {
  looks.replace(SAMPLE_LOOKS, samplePortrait);
  configure();
  playSample(display, (address.delay + address.hold + 1) * 1000);
} else if (address.token) {
  goLive();
}
