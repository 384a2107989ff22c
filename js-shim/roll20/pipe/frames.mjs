// Messages as signed lines of chat. A frame has only letters, digits, `%` and `-`, so chat finds no syntax in it.
import { hmac } from "./hmac.mjs";

export const PIPE_COMMAND = "!spellbridge";
// Rises when a Mod and an extension of different releases could no longer understand each other.
export const PIPE_FORMAT = 2;
// Roll20 publishes no limit to a message's length.
const PART_LENGTH = 2000;
const MAX_UNFINISHED = 20;
const FRAME = /SB-(\w{32})-((\w{16})-(\d+)-(\d+)-([\w%]+))-/;

/** One end of the pipe. The sender's side is signed too, so a frame cannot be sent back to where it came from. */
export class Frames {
  /** @param {string} key @param {"mod" | "extension"} side */
  constructor(key, side) {
    this.key = key;
    this.side = side;
    /** @type {Map<string, Map<number, string>>} */
    this.unfinished = new Map();
  }

  /** @param {object} message */
  pack(message) {
    const percent = (/** @type {string} */ mark) => `%${mark.charCodeAt(0).toString(16)}`;
    const text = encodeURIComponent(JSON.stringify(message)).replace(/[^A-Za-z0-9%]/g, percent);
    const [id, count] = [hmac(this.key, `id ${text}`).slice(0, 16), Math.ceil(text.length / PART_LENGTH)];
    return Array.from({ length: count }, (_, index) => {
      const body = `${id}-${index}-${count}-${text.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH)}`;
      return `SB-${this.sign(this.side, body)}-${body}-`;
    });
  }

  /**
   * Parts may come in any order. `message` is there once this line completes one.
   * @param {string} line
   * @returns {{genuine: boolean, message?: any}}
   */
  unpack(line) {
    const [, signature, body, id, index, count, text] = FRAME.exec(line) ?? [];
    if (!body || signature !== this.sign(this.side === "mod" ? "extension" : "mod", body)) return { genuine: false };
    const parts = (this.unfinished.get(id) ?? new Map()).set(Number(index), text);
    this.unfinished.delete(id);
    if (parts.size < Number(count)) {
      this.unfinished = new Map([...this.unfinished].slice(-MAX_UNFINISHED)).set(id, parts);
      return { genuine: true };
    }
    const whole = Array.from({ length: parts.size }, (_, at) => parts.get(at)).join("");
    return { genuine: true, message: JSON.parse(decodeURIComponent(whole)) };
  }

  /** @param {string} side @param {string} body */
  sign(side, body) {
    return hmac(this.key, `${side} ${body}`).slice(0, 32);
  }
}
