// Roll20 as a tabletop: fetches the Mod's jobs for the daemon, and hands it the journal's entries.
/** @import { Cursor, Host } from "../../core/host" */
/** @import { Entries, Entry } from "../../core/protocol" */
/** @import { Job } from "../types" */
/** @import { Tab } from "./tab.mjs" */
import { Unreachable } from "../../core/connection.mjs";
import { Tabletop } from "../../core/tabletop.mjs";
import { JobRunner, STALE } from "./jobs.mjs";
import { restoredCard } from "./replies.mjs";
import { updateOf } from "./updates.mjs";

const UPDATES_A_CALL = 10;

/** Each turn of work begins by making sure that the Mod obeys this tab, which also brings its cursor. */
class LinkedTabletop extends Tabletop {
  #bridge;

  /** @param {Bridge} bridge */
  constructor(bridge) {
    super(bridge);
    this.#bridge = bridge;
  }

  async catchUp() {
    this.checkLease();
    const { tab } = this.#bridge;
    if (tab && !tab.isLinked) await tab.link();
    return super.catchUp();
  }
}

/** @implements {Host} */
export class Bridge {
  /** The one tab that bridges. @type {Tab | undefined} */
  tab;
  /** @type {Tabletop} */
  tabletop = new LinkedTabletop(this);
  jobs = new JobRunner(this.tabletop);
  fault = "";
  #isFetchQueued = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Keeps to one tab for as long as its Mod answers. @param {Tab[]} tabs */
  choose(tabs) {
    if (this.canAct()) return;
    this.tab = tabs.find(({ version }) => version);
    if (!this.tab) return;
    this.tab.isLinked = false;
    this.tabletop.connection.send({ type: "heartbeat", sent: Date.now() });
    this.fetch();
  }

  /** Works through all that the Mod has waiting. */
  fetch() {
    if (this.#isFetchQueued || !this.tabletop.acting) return;
    this.#isFetchQueued = true;
    const begin = () => {
      this.#isFetchQueued = false;
      return this.#work();
    };
    this.tabletop.run(begin).then(() => {
      this.#isFetchQueued = false;
    });
  }

  /** @returns {Promise<void>} */
  async #work() {
    // Anything may have changed while the sandbox was down.
    if (this.tab?.restart) return this.takeOver();
    /** @type {Job | undefined} */
    let job = await this.#call("next");
    while (job) {
      const reply = await this.jobs.run(job, this.cursor()?.seq);
      await this.tabletop.catchUp();
      job = await this.#call("next", reply === STALE ? {} : { done: job.intent.id, reply });
    }
    this.fault = "";
    this.#onChange();
  }

  /** @param {string} call @param {object} [fields] */
  #call(call, fields) {
    this.tabletop.checkLease();
    if (!this.tab?.isLinked) throw new Unreachable("The bridging tab has changed");
    return this.tab.call(call, fields);
  }

  canAct() {
    return !!this.tab?.version;
  }

  cursor() {
    return this.tab?.cursor ?? null;
  }

  /** The Mod moves it as it applies, so this is only for a jump. @param {Cursor} cursor */
  async moveCursor(cursor) {
    if (cursor.seq !== this.cursor()?.seq || cursor.run !== this.cursor()?.run) await this.#call("move", { cursor });
  }

  /** @param {Entry[]} entries */
  async apply(entries) {
    for (const entry of entries) this.jobs.notice(entry);
    for (let at = 0; at < entries.length; at += UPDATES_A_CALL) {
      await this.#call("apply", { updates: entries.slice(at, at + UPDATES_A_CALL).map(updateOf) });
    }
  }

  /** @param {Entries} page */
  skip(page) {
    return this.#call("restored", { card: restoredCard(page) });
  }

  async takeOver() {
    const { tab } = this;
    const restart = tab?.restart;
    if (restart?.texts.length) await this.#call("missed", restart);
    if (tab && tab.restart === restart) tab.restart = undefined;
    const { casters } = await this.tabletop.query({ type: "state" });
    this.jobs.forget();
    await this.#call("begin", { standings: casters.map(({ standing }) => standing) });
    await this.#work();
  }

  /** @param {unknown} error */
  onError(error) {
    this.fault = String(error);
    this.#onChange();
  }

  onChange() {
    // Another GM's tab may move the cursor meanwhile.
    if (this.tab && !this.tabletop.acting) this.tab.isLinked = false;
    this.#onChange();
  }
}
