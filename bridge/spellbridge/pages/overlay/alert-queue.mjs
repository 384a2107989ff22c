/** Shows casts one at a time. Only timers move the queue: OBS may stop a hidden source's animation frames. */

/** @import { Cast } from "./alert-card.mjs" */
/** @import { Looks } from "./looks.mjs" */
/** @import { Options } from "./options.mjs" */
/** @import { Sounds } from "./sounds.mjs" */
import { drawAlert, verdictMs } from "./alert-card.mjs";

export const LEAVE_MS = 400;
/** With this many waiting, alerts are cut short so that the overlay catches up with the game. */
const BACKLOG = 3;
const HURRIED_MS = 3000;
/** Beyond this the oldest are dropped, since they would be minutes late. */
const MAX_WAITING = 30;
/** However small the overlay's scale, an alert's ordinary text is not drawn smaller than this while there is room. */
const MIN_TEXT_PX = 13;

export class AlertQueue {
  /** @type {Cast[]} */
  #waiting = [];
  /** @type {Cast | undefined} */
  #showing;
  #timer = 0;
  #soundTimer = 0;
  #area;
  #options;
  #looks;
  #sounds;

  /** @param {HTMLElement} area @param {{options: Options, looks: Looks, sounds: Sounds}} parts */
  constructor(area, { options, looks, sounds }) {
    this.#area = area;
    this.#options = options;
    this.#looks = looks;
    this.#sounds = sounds;
  }

  /** @param {Options} options */
  configure(options) {
    this.#options = options;
    this.#styleCard();
  }

  /** @param {Cast} cast */
  add(cast) {
    this.#waiting = [...this.#waiting, cast].slice(-MAX_WAITING);
    if (!this.#showing) this.#next();
  }

  /** Takes casts out of the queue and off the air at once. @param {(cast: Cast) => boolean} unwanted */
  drop(unwanted) {
    this.#waiting = this.#waiting.filter((cast) => !unwanted(cast));
    if (!this.#showing || !unwanted(this.#showing)) return;
    this.#sounds.stop();
    this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    clearTimeout(this.#soundTimer);
    this.#area.replaceChildren();
    this.#showing = this.#waiting.shift();
    if (!this.#showing) return;

    const card = drawAlert(this.#showing);
    this.#area.append(card);
    this.#styleCard();
    const { alert } = this.#showing;
    this.#soundTimer = setTimeout(() => this.#playSound(alert), verdictMs(alert));
    const fullMs = this.#options.hold * 1000;
    const hold = this.#waiting.length < BACKLOG ? fullMs : Math.min(fullMs, HURRIED_MS);
    this.#timer = setTimeout(() => {
      card.classList.add("leaving");
      this.#timer = setTimeout(() => this.#next(), LEAVE_MS);
    }, hold);
  }

  /** A card that is too large for its area is shown whole and smaller, not cut off or squeezed. */
  #styleCard() {
    const [area, card] = [this.#area, this.#area.firstElementChild];
    if (!(card instanceof HTMLElement)) return;
    if (this.#showing?.caster) this.#looks.apply(card, this.#showing.caster);
    const wanted = Math.max(1, MIN_TEXT_PX / Number.parseFloat(getComputedStyle(card).fontSize));
    // Parts that unroll later have no height yet, but their content has.
    const toCome = [...card.children].reduce((sum, part) => sum + part.scrollHeight - part.clientHeight, 0);
    const fit = Math.min(wanted, area.clientWidth / card.offsetWidth, area.clientHeight / (card.offsetHeight + toCome));
    card.style.setProperty("--fit", String(fit));
  }

  /** @param {Cast["alert"]} alert */
  #playSound({ outcome, surge }) {
    const { sounds, volume } = this.#options;
    const cue = surge != null && sounds.includes("surge") ? "surge" : outcome;
    if (sounds.includes(cue)) this.#sounds.play(cue, volume);
  }
}
