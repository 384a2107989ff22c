/** @import { Hello, Request, Welcome } from "./protocol" */

/**
 * `refused` means that the daemon turned the hello down, so that trying again would not help.
 * @typedef {"closed" | "connecting" | "open" | "refused"} ConnectionState
 */

/**
 * @typedef {object} ConnectionOptions
 * @property {string} url
 * @property {string} token
 * @property {Hello["client"]} client
 * @property {(message: {type: string, [field: string]: unknown}) => void} [onMessage] Gets every message that answers
 *   no request of this connection, `welcome` and heartbeats included.
 * @property {(state: ConnectionState) => void} [onState]
 */

export const PROTOCOL = 1;
export const WRONG_TOKEN = 4401;
const BAD_HELLO = 4400;
const TOO_MANY = 4429;
const SILENCE_MS = 10_000;
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/** The link went before the answer came. The request may have been booked: send it again with the same `id`. */
export class Unreachable extends Error {}

/** 16 letters and digits. (`randomUUID` is missing from pages served over plain http.) */
export const randomId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => LETTERS[n % 62]).join("");

/**
 * The socket's URL for an address as people type it. A scheme or path that was given is kept.
 * @param {string} address
 */
export function socketUrl(address) {
  const url = new URL(address.includes("://") ? address.trim().replace(/^http/i, "ws") : `ws://${address.trim()}`);
  if (!/^wss?:$/.test(url.protocol)) throw new TypeError(`${address} is not a ws:// or wss:// address`);
  if (url.pathname === "/") url.pathname = "/ws";
  return url.href;
}

/**
 * Exchange a `pair` or `sign_in` message for a token. Rejects with the close `code` as the error's `cause`.
 * @param {string} url
 * @param {Request} first
 * @param {{onCode?: (code: string) => void, signal?: AbortSignal}} [options]
 * @returns {Promise<{token: string, table: string}>}
 */
export function obtainToken(url, first, { onCode, signal } = {}) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url);
    signal?.addEventListener("abort", () => socket.close());
    socket.onopen = () => socket.send(JSON.stringify(first));
    socket.onclose = ({ code, reason }) => reject(new Unreachable(reason, { cause: code }));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "pairing") onCode?.(message.code);
      if (message.type === "paired") resolve(message);
    };
  });
}

/** A link to the daemon that says hello, matches answers to requests, and redials until it is closed or refused. */
export class Connection {
  /** @type {ConnectionState} */
  state = "closed";
  /** @type {Welcome | undefined} */
  welcome;
  /** Why the link last went. */
  lastClose = { code: 0, reason: "" };
  #options;
  #failures = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** While dialling or open, the watch for silence; otherwise the wait to redial. @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Map<string, {answer: Promise<any>, resolve: Function, reject: Function}>} */
  #waiting = new Map();

  /** @param {ConnectionOptions} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * Dial now, dropping any link or wait that there was.
   * @param {Partial<ConnectionOptions>} [changes] A new `url` or `token`.
   */
  open(changes) {
    const { url, token, client } = Object.assign(this.#options, changes);
    this.#drop("connecting");
    try {
      const socket = new WebSocket(url);
      this.#socket = socket;
      socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, token, client }));
      socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
      socket.onclose = ({ code, reason }) => this.#lost(code, reason);
      this.#watch();
    } catch (error) {
      // Browsers throw here for a plain socket from an https page.
      this.#lost(1006, String(error));
    }
  }

  close() {
    this.#drop("closed");
  }

  /** Send a message that gets no answer, if the link is open. @param {Request} message */
  send(message) {
    // A socket is closing for a while before it says so, and sending then logs an error.
    if (this.state === "open" && this.#socket?.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(message));
  }

  /**
   * Resolves with the answer, an `error` included. Rejects only with `Unreachable`.
   * @param {Request} request
   * @returns {Promise<any>}
   */
  request(request) {
    if (this.state !== "open") return Promise.reject(new Unreachable("Spellbridge is not connected"));
    const id = request.id ?? randomId();
    const earlier = this.#waiting.get(id);
    if (earlier) return earlier.answer;
    const waiter = /** @type {any} */ ({});
    waiter.answer = new Promise((resolve, reject) => Object.assign(waiter, { resolve, reject }));
    this.#waiting.set(id, waiter);
    this.send({ ...request, id });
    return waiter.answer;
  }

  /** @param {any} message */
  #receive(message) {
    this.#watch();
    if (message.type === "welcome") {
      this.welcome = message;
      this.#failures = 0;
      this.#enter("open");
    }
    // An unreadable request is answered with no id. If only one is out, it is that one.
    const unread = message.type === "error" && message.id === null && this.#waiting.size === 1;
    const id = unread ? [...this.#waiting.keys()][0] : message.id;
    const waiter = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (waiter) waiter.resolve(message);
    else this.#options.onMessage?.(message);
  }

  /** The daemon sends heartbeats, so silence means a dead link that the browser has not noticed. */
  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(1006, ""), SILENCE_MS);
  }

  /** @param {number} code @param {string} reason */
  #lost(code, reason) {
    this.lastClose = { code, reason };
    if (code === BAD_HELLO || code === WRONG_TOKEN) return this.#drop("refused");
    const wait = code === TOO_MANY ? 60_000 : Math.min(250 * 2 ** this.#failures++, 3000);
    this.#drop("connecting");
    if (this.state === "connecting" && !this.#socket) this.#timer = setTimeout(() => this.open(), wait);
  }

  /** @param {ConnectionState} state */
  #drop(state) {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    for (const { reject } of this.#waiting.values()) reject(new Unreachable("The link to Spellbridge was lost"));
    this.#waiting.clear();
    this.#enter(state);
  }

  /** @param {ConnectionState} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.#options.onState?.(state);
  }
}
