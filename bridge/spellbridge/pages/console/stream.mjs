/** The builder of overlay addresses. */

import { check, group, number, select, slot } from "/js-shim/core/forms/fields.mjs";
import { NUMBERS, POSITIONS, THEMES, VIEWS } from "../overlay/options.mjs";
import { act } from "./parts/act.mjs";
import { button, download, h, hint, panel, row } from "./parts/elements.mjs";
import { notify } from "./parts/notices.mjs";
import { secretField } from "./parts/secret-field.mjs";
import { overlayPreview } from "./preview.mjs";
import { liveOverlays, on, remember, sortedCasters, store, watch } from "./store.mjs";

/** @param {string} path @param {Record<string, any>} [options] */
export function viewerAddress(path, options = {}) {
  const given = Object.entries(options).filter(([, value]) => value != null);
  return `${location.origin}${path}?${new URLSearchParams([["token", store.tokens.viewer], ...given])}`;
}

export const testAlertButton = () =>
  button("Send a test alert", async () => {
    if (!(await act({ type: "test_alert" }))) return;
    remember("alerted");
    if (store.blank) notify("Sent, but the overlays are blanked.");
    else notify(liveOverlays() ? "Test alert sent." : "Sent, but no overlay is connected yet.");
  });

/** @param {string} label @param {keyof typeof NUMBERS} name @param {string} [help] */
function amount(label, name, help) {
  const { standard, min, max } = NUMBERS[name];
  return number(label, { min, max, step: "any", placeholder: standard, help });
}

export function streamPage() {
  const look = group({ view: select("Shows", VIEWS), theme: select("Theme", THEMES) })();
  const caster = slot();
  const tuning = group({
    position: select("Bars go", POSITIONS),
    scale: amount("Size", "scale"),
    delay: amount("Delay in seconds", "delay", "Time for 3D dice to land."),
    hold: amount("Alerts stay for", "hold", "Seconds."),
  })();
  const sample = check("Preview with sample casters")();
  const options = () => ({ ...look.read(), caster: caster.read(), ...tuning.read() });
  const preview = overlayPreview(
    () => viewerAddress("/overlay", { ...options(), sample: sample.read() ? 1 : null }),
    1280,
  );
  let offered = "";

  function offerCasters() {
    const shown = sortedCasters().filter((one) => one.shown);
    const choices = shown.map(({ public_id, alias, standing }) => ({ id: public_id, name: alias || standing.name }));
    const wanted = look.read().view === "caster" ? JSON.stringify(choices) : "";
    if (wanted === offered) return;
    offered = wanted;
    const kept = choices.find(({ id }) => id === caster.read())?.id;
    caster.set(wanted ? select("Caster", choices)(kept) : undefined);
  }

  const redraw = () => {
    offerCasters();
    preview.update();
  };
  watch(["table"], redraw);
  on("tokens", redraw);
  // The overlay would take a default in silence.
  tuning.node.addEventListener("change", ({ target }) => /** @type {HTMLInputElement} */ (target).reportValidity());

  const file = button("Download the overlay file", () => download(viewerAddress("/overlay.html", options()), ""), {
    class: "primary",
  });
  const socket = () => viewerAddress("/feed").replace(/^http/, "ws");
  return h(
    "div",
    { class: "sb-form columns stream", change: redraw },
    h(
      "div",
      { class: "stack" },
      panel("Design an overlay", look.node, caster.node, tuning.node),
      panel(
        "Add it to OBS",
        h(
          "ol",
          { class: "howto" },
          h("li", {}, "Download the file and keep it somewhere safe."),
          h("li", {}, "In OBS, add a Browser source, tick Local file and choose it."),
          h("li", {}, "Give the source the width and height of your scene."),
        ),
        row(file),
        hint("The file works even if OBS starts first. The address needs Spellbridge to be running already."),
        secretField("Overlay address", () => viewerAddress("/overlay", options())),
      ),
    ),
    h(
      "div",
      { class: "stack" },
      panel("Preview", preview.node, row(testAlertButton(), sample.node)),
      panel(
        "Streamer.bot and Stream Deck",
        hint("Both addresses are read-only, and carry only what viewers may see."),
        secretField("WebSocket feed", socket),
        secretField("JSON state", () => viewerAddress("/state")),
      ),
    ),
  );
}
