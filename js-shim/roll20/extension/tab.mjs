// One Roll20 tab, and calls to the Mod through its chat.
/** @import { Cursor } from "../../core/host" */
import { randomId, Unreachable } from "../../core/connection.mjs";
import { Frames, PIPE_COMMAND, PIPE_FORMAT } from "../pipe/frames.mjs";

const ANSWER_MS = 10_000;
// A sandbox takes a while to start. After this many tries the tab is left in peace: it may be somebody else's game.
const GREETINGS = 4;
const QUIET_MS = 15_000;
const MAX_MISSED = 50;

export class Tab {
  /** The Mod's version, while it answers. */
  version = "";
  /** The Mod that answers is of a release that this extension cannot work with. */
  isOutdated = false;
  /** Whether the turn tracker is in use, as of the last call. */
  isInFight = false;
  /** A start of the sandbox that is not yet made good, with the cards that it missed. @type {{started: number, texts: string[]} | undefined} */
  restart;
  /** The text of each roll template that the chat has drawn since the Mod last spoke. @type {string[]} */
  #unheard = [];
  #hasAnswered = false;
  #hasCards = false;
  #wasIgnored = false;
  /** Whether the Mod obeys this tab, so that `cursor` is its own. */
  isLinked = false;
  /** @type {Cursor | null} */
  cursor = null;
  /** @type {Frames | undefined} */
  #frames;
  #link = randomId();
  #number = 0;
  #lastWake = 0;
  #lastHeard = 0;
  #check = 0;
  #isGreeting = false;
  /** @type {Map<string, (answer?: any) => void>} */
  #waiting = new Map();
  #port;
  #events;

  /** @param {any} port @param {{onChange(): void, onWake(): void}} events */
  constructor(port, events) {
    this.#port = port;
    this.#events = events;
    port.onMessage.addListener(
      (/** @type {{line?: string, chatter?: boolean, template?: string, hasCards: boolean}} */ news) => {
        this.#hasCards ||= news.hasCards;
        if (news.line) return this.#hear(news.line);
        // Before the Mod's first answer, the chat is still drawing its history.
        if (news.template && this.#hasAnswered) this.#unheard = [...this.#unheard, news.template].slice(-MAX_MISSED);
        if (news.chatter) this.#checkSoon();
      },
    );
  }

  /** A sandbox that stopped before the tab opened never answers, but its old cards are in the chat. */
  get isOurGame() {
    return this.#hasAnswered || (this.#hasCards && this.#wasIgnored);
  }

  /** @param {string} key */
  useKey(key) {
    this.close();
    this.#frames = new Frames(key, "extension");
    this.#greet();
  }

  close() {
    this.#frames = undefined;
    this.version = "";
    this.isLinked = false;
    for (const settle of this.#waiting.values()) settle();
  }

  /** Shown above the chat box. @param {string} alarm */
  warn(alarm) {
    if (this.#frames) this.#port.postMessage({ alarm });
  }

  /** Becomes the tab that the Mod obeys, and learns its cursor. */
  async link() {
    const { ticket } = await this.#hello();
    this.#link = ticket + randomId();
    await this.call("link");
    this.isLinked = true;
  }

  /** Rejects with `Unreachable`, after which the call may or may not have been carried out. @param {string} call @param {object} [fields] */
  async call(call, fields) {
    const answer = await this.#exchange({ call, ...fields });
    this.cursor = answer.cursor;
    this.isInFight = answer.isInFight;
    return answer.result;
  }

  async #hello() {
    const { result } = await this.#exchange({ call: "hello" });
    this.#hasAnswered = true;
    this.isOutdated = result.format !== PIPE_FORMAT;
    this.version = this.isOutdated ? "" : result.version;
    this.#events.onChange();
    return result;
  }

  /** A stopped sandbox says nothing, so it is asked if the table has talked and it has not. */
  #checkSoon() {
    if (this.#check || !this.isOurGame) return;
    const check = () => {
      this.#check = 0;
      this.#greet();
    };
    this.#check = setTimeout(check, Math.max(this.#lastHeard + QUIET_MS - Date.now(), 1000));
  }

  async #greet() {
    if (this.#isGreeting) return;
    this.#isGreeting = true;
    for (let tries = 0; tries < GREETINGS && !(await this.#hello().catch(() => false)); tries++);
    this.#isGreeting = false;
  }

  /** @param {object} message */
  async #exchange(message) {
    if (!this.#frames) throw new Unreachable("The Roll20 tab has closed");
    const [link, number] = [this.#link, ++this.#number];
    const lines = this.#frames
      .pack({ ...message, link, number, format: PIPE_FORMAT })
      .map((frame) => `${PIPE_COMMAND} ${frame}`);
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const answer = await new Promise((resolve) => {
      this.#waiting.set(`${link} ${number}`, resolve);
      timer = setTimeout(resolve, ANSWER_MS);
      this.#port.postMessage({ lines });
    });
    clearTimeout(timer);
    this.#waiting.delete(`${link} ${number}`);
    if (answer && !answer.replaced) return answer;
    this.isLinked = false;
    if (!answer) {
      this.version = "";
      this.isOutdated = false;
      this.#wasIgnored = true;
      this.#lastHeard = Date.now();
      this.#events.onChange();
      this.#greet();
    }
    throw new Unreachable("The Mod does not answer this tab");
  }

  /** @param {string} line */
  #hear(line) {
    const { genuine, message } = this.#frames?.unpack(line) ?? {};
    // It may come from a script that was pasted with another key.
    if (!genuine) this.#checkSoon();
    if (!message || message.wake <= this.#lastWake) return;
    this.#lastHeard = Date.now();
    clearTimeout(this.#check);
    this.#check = 0;
    const texts = this.#unheard.splice(0);
    if (!message.wake) return this.#waiting.get(`${message.link} ${message.number}`)?.(message);
    this.#lastWake = message.wake;
    if (message.started) {
      this.restart = { started: message.started, texts: [...(this.restart?.texts ?? []), ...texts] };
      // The old sandbox will answer nothing, and waiting for it would make the casts in its outbox late.
      for (const settle of this.#waiting.values()) settle({ replaced: true });
    }
    if (this.version) this.#events.onWake();
    if (!this.version || message.started) this.#hello().catch(() => {});
  }
}
