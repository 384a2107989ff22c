/**
 * Decides what goes on air and when. Bars and alerts wait out the delay together, so that a bar cannot give away a roll.
 * Whatever hides something never waits, and drops what is still waiting.
 */

/** @import { Alert, FromDaemon, PublicCaster, PublicEvent, Snapshot } from "/js-shim/core/protocol" */
/** @import { Options } from "./options.mjs" */
/** @import { Looks } from "./looks.mjs" */
/** @import { Sounds } from "./sounds.mjs" */
import { AlertQueue } from "./alert-queue.mjs";
import { Party } from "./party.mjs";

/** @typedef {{seq: number, kind: string, caster?: PublicCaster | null, alert?: Alert | null, hasBar: boolean}} Update */

export class Display {
  /** @type {Set<Update>} */
  #waiting = new Set();
  /** @type {Map<string, Update>} The bars that a blank caught waiting. The daemon does not send them again. */
  #heldBars = new Map();
  /** @type {Map<string, PublicCaster>} Everyone's figures as they stand after the delay. */
  #casters = new Map();
  #isBlank = false;
  #root;
  #options;
  #party;
  #alerts;

  /** @param {HTMLElement} root @param {{options: Options, looks: Looks, sounds: Sounds}} parts */
  constructor(root, { options, looks, sounds }) {
    const party = /** @type {HTMLElement} */ (root.querySelector(".party"));
    const alerts = /** @type {HTMLElement} */ (root.querySelector(".alerts"));
    this.#root = root;
    this.#options = options;
    this.#party = new Party(party, looks);
    this.#alerts = new AlertQueue(alerts, { options, looks, sounds });
  }

  /** Takes up new options or looks. What is waiting out the delay goes on waiting. @param {Options} options */
  configure(options) {
    this.#options = options;
    this.#drawParty();
    this.#alerts.configure(options);
    this.#alerts.drop(({ caster }) => !this.#showsAlertOf(caster));
  }

  /** @param {FromDaemon} message */
  receive(message) {
    if (message.type === "snapshot") this.#startAfresh(message);
    else if (message.type === "event") this.#follow(message);
  }

  /** @param {PublicCaster} caster */
  #includes(caster) {
    const { view, caster: chosen } = this.#options;
    return chosen ? caster.id === chosen : view !== "caster";
  }

  /** @param {PublicCaster} caster */
  #showsBarOf(caster) {
    return this.#options.view !== "alerts" && this.#includes(caster);
  }

  /** @param {PublicCaster | null} [caster] A test alert has none. */
  #showsAlertOf(caster) {
    return ["all", "alerts"].includes(this.#options.view) && (!caster || this.#includes(caster));
  }

  #drawParty() {
    this.#party.replace([...this.#casters.values()].filter((caster) => this.#showsBarOf(caster)));
  }

  /** @param {Snapshot} snapshot */
  #startAfresh({ blank, casters }) {
    this.#waiting.clear();
    this.#heldBars.clear();
    this.#alerts.drop(() => true);
    this.#setBlank(blank);
    this.#casters = new Map(casters.map((caster) => [caster.id, caster]));
    this.#drawParty();
  }

  /** @param {PublicEvent} event */
  #follow({ seq, kind, blank, removed, caster, alert, retracts, amends }) {
    if (typeof blank === "boolean") this.#setBlank(blank);
    if (removed) this.#remove(removed);
    if (retracts || amends) this.#takeBack(retracts ?? amends ?? [], caster?.id);
    if (!this.#isBlank) this.#showAfterDelay({ seq, kind, caster, alert, hasBar: true });
  }

  /** @param {Update} update */
  #showAfterDelay(update) {
    this.#waiting.add(update);
    setTimeout(() => {
      if (!this.#waiting.delete(update)) return;
      const { seq, caster, alert, hasBar } = update;
      if (caster && hasBar) {
        // After the delay has been shortened, an older bar may still be waiting.
        for (const other of this.#waiting) if (other.caster?.id === caster.id && other.seq < seq) other.hasBar = false;
        this.#casters.set(caster.id, caster);
        if (this.#showsBarOf(caster)) this.#party.update(caster);
      }
      if (alert && this.#showsAlertOf(caster)) this.#alerts.add({ ...update, alert });
    }, this.#options.delay * 1000);
  }

  /** @param {boolean} isBlank */
  #setBlank(isBlank) {
    this.#isBlank = isBlank;
    this.#root.classList.toggle("blank", isBlank);
    if (isBlank) {
      for (const update of this.#waiting) if (update.caster) this.#heldBars.set(update.caster.id, update);
      this.#waiting.clear();
      this.#alerts.drop(() => true);
    } else {
      for (const update of this.#heldBars.values()) this.#showAfterDelay({ ...update, alert: null });
      this.#heldBars.clear();
    }
  }

  /** @param {number[]} numbers Those of the events that no longer stand. @param {string} [casterId] */
  #takeBack(numbers, casterId) {
    for (const update of this.#waiting) {
      if (numbers.includes(update.seq)) this.#waiting.delete(update);
      // Her later bars still count what was taken back, and the correction brings the right one.
      else if (update.caster?.id === casterId && update.seq > Math.min(...numbers)) update.hasBar = false;
    }
    this.#alerts.drop(({ seq }) => numbers.includes(seq));
  }

  /** @param {string} id */
  #remove(id) {
    for (const update of this.#waiting) if (update.caster?.id === id) this.#waiting.delete(update);
    this.#heldBars.delete(id);
    this.#casters.delete(id);
    this.#alerts.drop(({ caster }) => caster?.id === id);
    this.#party.remove(id);
  }
}
