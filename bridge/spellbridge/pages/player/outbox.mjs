/**
 * The one request that has been sent and not yet answered. It keeps its id across a lost link and a reload, and the
 * daemon books an id only once, so nothing is ever doubled.
 */

/** @import { Request } from "/js-shim/core/protocol" */
/** @import { Connection } from "/js-shim/core/connection.mjs" */
import { randomId, Unreachable } from "/js-shim/core/connection.mjs";
import { load, save } from "/pages/shared/saved.mjs";

/** After this long the game has moved on, so a request that never arrived is sent again only if she says so. */
const FRESH_MS = 60_000;

/** @typedef {{request: Request & {id: string}, what: string, at: number}} Unanswered */
/** @typedef {{type: string} & Record<string, any>} Answer */

export class Outbox {
  /** @type {Unanswered | undefined} */
  unanswered;
  /** `lost` waits for the link, and `stale` for the player. @type {"sending" | "lost" | "stale"} */
  progress = "lost";
  #connection;
  #key;
  #listeners;

  /**
   * @param {Connection} connection
   * @param {string} owner Keeps apart the requests of two invitations that are used in one browser.
   * @param {{onChange(): void, onAnswer(answer: Answer, sent: Unanswered): void}} listeners
   */
  constructor(connection, owner, listeners) {
    this.#connection = connection;
    this.#key = `player.unanswered.${owner}`;
    this.#listeners = listeners;
    this.unanswered = load(this.#key);
  }

  get isFree() {
    return !this.unanswered && this.#connection.state === "open";
  }

  /** Does nothing unless `isFree`. @param {Request} request @param {string} what Its name, for the player. */
  send(request, what) {
    if (!this.isFree) return;
    this.#keep({ request: { ...request, id: randomId() }, what, at: Date.now() });
    this.#transmit();
  }

  /** Call this whenever the link has opened. */
  resume() {
    this.#transmit();
  }

  sendAgain() {
    if (this.unanswered) this.#keep({ ...this.unanswered, at: Date.now() });
    this.#transmit();
  }

  drop() {
    this.#keep(undefined);
    this.#listeners.onChange();
  }

  /** Takes any message, and settles the request if it answers that. @param {Answer} answer */
  receive(answer) {
    const sent = this.unanswered;
    if (!sent || answer.id !== sent.request.id) return;
    this.#keep(undefined);
    this.#listeners.onAnswer(answer, sent);
    this.#listeners.onChange();
  }

  async #transmit() {
    if (!this.unanswered) return;
    const { request, at } = this.unanswered;
    const isFresh = Date.now() - at < FRESH_MS;
    this.#enter("sending");
    try {
      // Any request with a booked id is answered with that entry, so a query can ask whether it arrived.
      const answer = await this.#connection.request(isFresh ? request : { type: "history", id: request.id, limit: 1 });
      if (isFresh || answer.type === "entry") this.receive({ ...answer, id: request.id });
      else this.#enter("stale");
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      this.#enter("lost");
    }
  }

  /** @param {Outbox["progress"]} progress */
  #enter(progress) {
    this.progress = progress;
    this.#listeners.onChange();
  }

  /** @param {Unanswered | undefined} unanswered */
  #keep(unanswered) {
    this.unanswered = unanswered;
    save(this.#key, unanswered);
  }
}
