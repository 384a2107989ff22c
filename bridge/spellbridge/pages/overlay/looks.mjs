/** The casters' portraits and colours. */

/** @import { PublicCaster, PublicLook } from "/js-shim/core/protocol" */
import { box } from "./markup.mjs";

const letters = new Intl.Segmenter();

export class Looks {
  /** @type {Map<string, PublicLook & {picture?: HTMLImageElement}>} By public id. */
  #looks = new Map();

  /**
   * Each picture is loaded now and kept, so that a panel which is drawn again does not flicker.
   * @param {Record<string, PublicLook>} looks
   * @param {(file: string) => string} addressOf
   */
  replace(looks, addressOf) {
    /** @param {string} file */
    const load = (file) => Object.assign(new Image(), { src: addressOf(file), alt: "" });
    this.#looks.clear();
    for (const [id, look] of Object.entries(looks))
      this.#looks.set(id, { ...look, picture: look.portrait ? load(look.portrait) : undefined });
  }

  /** Gives a panel its caster's colour, and fills its portrait. @param {HTMLElement} panel @param {PublicCaster} caster */
  apply(panel, { id, name }) {
    // When an alias comes off, the look arrives at once, but the true name waits out the delay.
    const found = this.#looks.get(id);
    const look = found?.name === name ? found : undefined;
    panel.style.setProperty("--own-colour", look?.colour || null);
    const picture = look?.picture?.cloneNode();
    picture?.addEventListener("error", () => /** @type {Element} */ (picture).remove());
    panel.querySelector(".portrait")?.replaceChildren(...(picture ? [picture] : []));
  }
}

/** A frame that shows the caster's initial until it is given a picture. @param {string} name */
export function portraitFrame(name) {
  const frame = box("portrait");
  const [initial] = letters.segment(name.replace(/^\s*((the|an?)\s+)?[\p{P}\s]*/iu, ""));
  frame.dataset.initial = initial?.segment.toUpperCase() ?? "?";
  return frame;
}
