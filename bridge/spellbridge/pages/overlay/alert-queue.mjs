/** Shows casts one at a time. Only timers move the queue: OBS may stop a hidden source's animation frames. */

/** @import { Cast } from "./alert-card.mjs" */
import { drawAlert } from "./alert-card.mjs";

export const LEAVE_MS = 400;
/** With this many waiting, alerts are cut short so that the overlay catches up with the game. */
const BACKLOG = 3;
const HURRIED_MS = 3000;
/** Beyond this the oldest are dropped, since they would be minutes late. */
const MAX_WAITING = 30;

export class AlertQueue {
  /** @type {Cast[]} */
  #waiting = [];
  /** @type {Cast | undefined} */
  #showing;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #area;
  #holdMs;

  /** @param {HTMLElement} area @param {number} holdMs */
  constructor(area, holdMs) {
    this.#area = area;
    this.#holdMs = holdMs;
  }

  /** @param {Cast} cast */
  add(cast) {
    this.#waiting = [...this.#waiting, cast].slice(-MAX_WAITING);
    if (!this.#showing) this.#next();
  }

  /** Takes casts out of the queue and off the air at once. @param {(cast: Cast) => boolean} unwanted */
  drop(unwanted) {
    this.#waiting = this.#waiting.filter((cast) => !unwanted(cast));
    if (this.#showing && unwanted(this.#showing)) this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    this.#area.replaceChildren();
    this.#showing = this.#waiting.shift();
    if (!this.#showing) return;

    const card = drawAlert(this.#showing);
    this.#area.append(card);
    // A small source shows the whole card smaller, not a part of it.
    card.style.setProperty("--fit", String(Math.min(1, this.#area.clientHeight / card.offsetHeight)));
    const hold = this.#waiting.length < BACKLOG ? this.#holdMs : Math.min(this.#holdMs, HURRIED_MS);
    this.#timer = setTimeout(() => {
      card.classList.add("leaving");
      this.#timer = setTimeout(() => this.#next(), LEAVE_MS);
    }, hold);
  }
}
