/** The Stream page: designs and their files for OBS, portraits, sounds, and the addresses for stream tools. */

import { check } from "/js-shim/core/forms/fields.mjs";
import { button, fill, h, hint, panel, row, whenChanged } from "/pages/shared/elements.mjs";
import { download } from "../parts/files.mjs";
import { secretField } from "../parts/secret-field.mjs";
import { on, sortedCasters, store } from "../store.mjs";
import { viewerAddress } from "./addresses.mjs";
import { designEditor } from "./design-editor.mjs";
import { looksPanel } from "./looks-panel.mjs";
import { overlayPreview } from "./preview.mjs";
import { soundsPanel } from "./sounds-panel.mjs";
import { testAlertButton } from "./test-alert.mjs";

const STEPS = [
  "Download the file and keep it somewhere safe. That also saves the design.",
  "In OBS, add a Browser source, tick Local file and choose it.",
  "Give the source the width and height of your scene. For one caster, make it about 400 by 130.",
];

export function streamPage() {
  const editor = designEditor(redraw);
  const looks = looksPanel();
  const sample = check("Preview with sample casters")();
  const sampleBox = /** @type {HTMLInputElement} */ (sample.node.querySelector("input"));
  let isSampleChosen = false;
  const address = h("div", { class: "slot" });
  const tools = h("div", { class: "stack" });
  let previewed = {};
  const preview = overlayPreview(() => viewerAddress("/overlay", { ...previewed, sample: sample.read() ? 1 : null }));
  /** @param {string} path */
  const designAddress = (path) => viewerAddress(path, { design: editor.id() });

  // An address that is on show is taken down as soon as it is out of date.
  const drawAddresses = whenChanged((/** @type {string | undefined} */ design, /** @type {string} */ _token) => {
    fill(address, design && secretField("Overlay address", () => designAddress("/overlay")));
    const feed = secretField("WebSocket feed", () => viewerAddress("/feed").replace(/^http/, "ws"));
    fill(tools, [feed, secretField("JSON state", () => viewerAddress("/state"))]);
  });

  function redraw() {
    const draft = editor.draft();
    if (draft) previewed = { ...draft, name: null };
    preview.update();
    drawAddresses(editor.id(), store.tokens.viewer);
  }

  async function downloadFile() {
    if (await editor.save()) download(designAddress("/overlay.html"), "");
  }

  /** Until the GM decides, a table with nobody on air is previewed with sample casters, since it would show nothing. */
  function load() {
    if (!isSampleChosen) sampleBox.checked = !sortedCasters().some(({ shown }) => shown);
    preview.update();
    looks.draw();
  }

  on("tokens", redraw);
  sampleBox.addEventListener("change", () => {
    isSampleChosen = true;
    redraw();
  });
  const steps = STEPS.map((step) => h("li", {}, step));
  const obs = panel(
    "Add it to OBS",
    h("ol", { class: "howto" }, steps),
    row(button("Download the overlay file", downloadFile, { class: "primary" })),
    hint("Saved changes reach OBS at once, with the same file. The file also works if OBS starts first."),
    address,
  );
  const feeds = panel("Streamer.bot and Stream Deck", hint("Both addresses carry only what viewers may see."), tools);
  const previewPanel = panel("Preview", preview.node, row(testAlertButton(), sample.node));
  const left = h("div", { class: "stack" }, panel("Design an overlay", editor.node), obs, feeds);
  const right = h("div", { class: "stack" }, previewPanel, looks.node, soundsPanel());
  redraw();
  return { node: h("div", { class: "sb-form columns stream" }, left, right), load };
}
