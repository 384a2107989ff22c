/** The link to the daemon, and everything that the player knows of the table. It fires `change` and `answer`. */

/** @import { CastableNow, CasterState, Entry, PublicCaster, ReferralState } from "/js-shim/core/protocol" */
import { Connection, socketUrl, Unreachable } from "/js-shim/core/connection.mjs";
import { Outbox } from "./outbox.mjs";

const CARDS_KEPT = 30;
/** Heartbeats come every two seconds, so a longer silence after waking means that the link died meanwhile. */
const QUIET_MS = 3000;

/** @typedef {CasterState & {castable: CastableNow, fault?: string}} OwnCaster `fault` says why she can cast nothing. */

export class Game extends EventTarget {
  /** Undefined until it has been read. @type {OwnCaster[] | undefined} */
  casters;
  /** Newest first. @type {Entry[]} */
  entries = [];
  /** @type {number[]} */
  undone = [];
  /** @type {number[]} */
  amended = [];
  /** The public view, by id. @type {Map<string, PublicCaster>} */
  party = new Map();
  /** @type {ReferralState} */
  referral = { type: "referral", state: "none" };
  /** Why nobody at the table can cast just now, if that is so. */
  fault = "";
  /** The round of the fight under way, or 0. */
  round = 0;
  /** Grows whenever her casters have been read again. */
  revision = 0;
  #lastHeard = 0;
  #reads = 0;

  /** @param {string} token */
  constructor(token) {
    super();
    this.connection = new Connection({
      url: socketUrl(location.origin),
      token,
      client: "player",
      onMessage: (message) => this.#receive(message),
      onState: () => this.#changed(),
    });
    this.outbox = new Outbox(this.connection, token.slice(0, 8), {
      onChange: () => this.#changed(),
      onAnswer: (answer, sent) => {
        this.dispatchEvent(new CustomEvent("answer", { detail: { answer, sent } }));
        this.#read();
      },
    });
  }

  get isOpen() {
    return this.connection.state === "open";
  }

  /** Call this when the phone wakes or finds a network. A link that died meanwhile still looks open. */
  wake() {
    const isDead = !this.isOpen || Date.now() - this.#lastHeard > QUIET_MS;
    if (isDead && this.connection.state !== "refused") this.connection.open();
  }

  /** @param {any} message */
  #receive(message) {
    this.#lastHeard = Date.now();
    if (message.type === "heartbeat") {
      // A mended house-rules file may book no entry, so nothing else would say that she can play again.
      if (this.fault) this.#read();
      return;
    }
    if (message.type === "welcome" && message.role === "player") this.outbox.resume();
    if (message.type === "welcome" || message.type === "entry") this.#read();
    if (message.type === "entry") this.outbox.receive(message);
    if (message.type === "referral") this.referral = message;
    if (message.type === "snapshot") this.party.clear();
    if (message.type === "snapshot" || message.type === "event") {
      this.party.delete(message.removed);
      for (const caster of message.casters ?? (message.caster ? [message.caster] : []))
        this.party.set(caster.id, caster);
    }
    this.#changed();
  }

  /** Reads her casters and cards afresh, so that nothing depends on having heard every entry. */
  async #read() {
    const { connection } = this;
    const read = ++this.#reads;
    if (connection.welcome?.role !== "player") return;
    try {
      const [state, history] = await Promise.all([
        connection.request({ type: "state" }),
        connection.request({ type: "history", limit: CARDS_KEPT }),
      ]);
      /** @type {CasterState[]} */
      const casters = state.casters ?? [];
      const answers = await Promise.all(
        casters.map(({ sheet }) => connection.request({ type: "castable", caster: sheet.id })),
      );
      if (read !== this.#reads) return;
      this.fault = state.rules_fault ?? state.message ?? "";
      this.round = state.clock?.round ?? 0;
      const nothing = { offers: [], forms: {}, preparing: [], rests: [] };
      this.casters = casters.map((caster, at) => ({
        ...caster,
        castable: { ...nothing, ...answers[at] },
        fault: answers[at].message,
      }));
      [this.entries, this.undone, this.amended] = [history.entries ?? [], history.undone ?? [], history.amended ?? []];
      this.revision++;
      this.#changed();
    } catch (error) {
      // The next welcome reads everything again.
      if (!(error instanceof Unreachable)) throw error;
    }
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
