/** The sound of each outcome. A design says which of them its overlays play. */

import { button, fill, h, hint, panel } from "/pages/shared/elements.mjs";
import { CUES, mediaAddress, NUMBERS } from "../../overlay/options.mjs";
import { Sounds } from "../../overlay/sounds.mjs";
import { act } from "../parts/act.mjs";
import { store, watchValue } from "../store.mjs";
import { settings } from "./settings.mjs";
import { readSound, uploadButton } from "./uploads.mjs";

export function soundsPanel() {
  const list = h("ul", { class: "media-list" });
  const sounds = new Sounds();

  /** @param {{id: string, name: string}} cue */
  function soundRow({ id, name }) {
    const file = settings.sounds[id];
    /** @param {string} sound */
    const send = (sound) => act({ type: "set_sound", cue: id, sound });
    function play() {
      sounds.load(file ? [[id, mediaAddress(store.tokens.viewer, file)]] : []);
      return sounds.play(id, NUMBERS.volume.standard);
    }
    return h(
      "li",
      { "aria-label": name },
      h("span", { class: "what" }, name, h("small", {}, file ? "Your file" : "Built in")),
      button("Listen", play, { class: "small" }),
      uploadButton("Choose a file", { accept: ".wav,.ogg,.mp3", read: readSound, send }),
      button("Reset", () => send(""), { class: "small", disabled: !file }),
    );
  }

  const draw = () => fill(list, CUES.map(soundRow));
  watchValue(["stream"], () => settings.sounds, draw);
  const help =
    "An overlay is silent until its design ticks a sound. Your own may be WAV, Ogg or MP3, up to 10 seconds and 1 MB.";
  return panel("Sounds", hint(help), list);
}
