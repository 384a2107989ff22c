/** @import { AnswerTo, Host } from "./host" */
/** @import { FromDaemon, Refusal, Request } from "./protocol" */
import { Connection, randomId, Unreachable } from "./connection.mjs";

/**
 * A tabletop's side of the protocol: the acting lease, the one queue of work, and following the journal by cursor.
 * The daemon's heartbeats drive renewals and retries, because browsers throttle a hidden tab's timers.
 */
export class Tabletop {
  connection;
  #host;
  #leaseEnds = 0;
  /** Rises each time that this tab gains the lease. Work that began under an earlier lease must not go on. */
  #term = 0;
  #workingIn = 0;
  #tookOverIn = 0;
  #behind = false;
  #queued = 0;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.connection = new Connection({
      url: "",
      token: "",
      client: "tabletop",
      onMessage: (message) => this.#receive(/** @type {FromDaemon} */ (/** @type {unknown} */ (message))),
      onState: () => {
        this.#leaseEnds = 0;
        host.onChange();
      },
    });
  }

  get acting() {
    return Date.now() < this.#leaseEnds && this.#host.canAct();
  }

  /** Whether this tab acts and has nothing left to do. */
  get idle() {
    return this.acting && !this.#queued && !this.#behind;
  }

  /** Call before each write to the game. */
  checkLease() {
    if (!this.acting || this.#workingIn !== this.#term) throw new Unreachable("This tab is not the acting one");
  }

  /**
   * Ask the daemon, from inside a job.
   * @template {string} Type @param {Request & {type: Type}} request @returns {Promise<AnswerTo<Type> | Refusal>}
   */
  async request(request) {
    this.checkLease();
    return this.connection.request(request);
  }

  /**
   * Like `request`, where an `error` is a fault and not an answer.
   * @template {string} Type @param {Request & {type: Type}} query @returns {Promise<AnswerTo<Type>>}
   */
  async query(query) {
    const answer = await this.request(query);
    if (answer.type === "error") throw new Error(/** @type {Refusal} */ (answer).message);
    return /** @type {AnswerTo<Type>} */ (answer);
  }

  /**
   * Queue a job, which starts once every entry of the journal has been applied. What it books is applied before the next starts.
   * Never rejects: after a failure the host takes over afresh at the next heartbeat.
   * @param {() => Promise<unknown>} [job]
   */
  run(job) {
    this.#queued++;
    this.#queue = this.#queue.then(async () => {
      this.#workingIn = this.#term;
      try {
        await this.#synchronise();
        if (job) await job().then(() => this.#synchronise());
      } catch (error) {
        this.#behind = true;
        this.#tookOverIn = 0;
        if (!(error instanceof Unreachable)) this.#host.onError(error);
      }
      this.#queued--;
    });
    return this.#queue;
  }

  async #synchronise() {
    await this.catchUp();
    while (this.#tookOverIn !== this.#workingIn) {
      this.#tookOverIn = this.#workingIn;
      await this.#host.takeOver();
      await this.catchUp();
    }
  }

  /** Apply every entry after the cursor, from inside a job. The cursor moves last. */
  async catchUp() {
    for (;;) {
      this.#behind = false;
      const cursor = this.#host.cursor();
      const page = await this.query({ type: "catch_up", after: cursor?.seq ?? 0, key: cursor?.key });
      if (!cursor || page.restored) {
        // The last holder's move of the cursor may still be on its way to this tab.
        if (page.restored === "world") await new Promise((resolve) => setTimeout(resolve, 500));
        if (this.#host.cursor()?.seq !== cursor?.seq) continue;
        if (page.restored) await this.#host.skip(page);
        this.#tookOverIn = 0;
        return this.#moveCursorTo(page, randomId());
      }
      const last = page.entries.at(-1);
      if (!last) return;
      await this.#host.apply(page.entries);
      await this.#moveCursorTo(last, cursor.run);
      if (last.seq === page.seq) return;
    }
  }

  /** @param {{seq: number, key?: string}} entry @param {string} run */
  async #moveCursorTo({ seq, key }, run) {
    this.checkLease();
    await this.#host.moveCursor({ seq, key, run });
    this.connection.send({ type: "applied", seq });
  }

  /** @param {FromDaemon} message */
  #receive(message) {
    if (message.type === "welcome" || message.type === "heartbeat") {
      if (this.#host.canAct()) this.connection.send({ type: "heartbeat", sent: Date.now() });
    } else if (message.type === "lease") {
      const wasActing = this.acting;
      this.#leaseEnds = message.acting ? message.sent + message.ms : 0;
      if (this.acting && !wasActing) this.#term++;
      if (this.acting && (!wasActing || (this.#behind && !this.#queued))) this.run();
      this.#host.onChange();
    } else if (message.type === "rules_changed" && this.acting) {
      this.#tookOverIn = 0;
      this.run();
    } else if (message.type === "entry" && this.acting && !this.#behind) {
      this.#behind = true;
      this.run();
    }
  }
}
