// A character's attributes. Their names ignore case, their values may be text, and an untouched field has no object.
/** @import { Row, SheetAccess } from "./sheets/sheet-kind" */
import { Mistake } from "./characters.mjs";
import { freshId } from "./memory.mjs";

const WORKERS_MS = 3000;
/** While the sheet recalculates, what waits for it. @type {(() => void)[] | undefined} */
let awaitingWorkers;

/** Too long for the daemon, which then names the field, but short enough to go through chat. @param {unknown} value */
export const clipped = (value) => String(value).trim().slice(0, 300);

/** Calls back once the sheet has recalculated, so that nothing reads it half done. @param {() => void} callback */
export function afterWorkers(callback) {
  if (awaitingWorkers) awaitingWorkers.push(callback);
  else callback();
}

/** Call before a write. One that starts no worker may never be reported as complete. */
function expectWorkers() {
  if (awaitingWorkers) return;
  /** @type {(() => void)[]} */
  const callbacks = [];
  awaitingWorkers = callbacks;
  const finish = () => {
    if (awaitingWorkers === callbacks) awaitingWorkers = undefined;
    for (const callback of callbacks.splice(0)) callback();
  };
  onSheetWorkerCompleted(finish);
  setTimeout(finish, WORKERS_MS);
}

/** @implements {SheetAccess} */
export class Attributes {
  /** @param {string} character */
  constructor(character) {
    this.character = character;
    const found = findObjs({ _type: "attribute", _characterid: character });
    this.byName = new Map(found.map((each) => [String(each.get("name")).toLowerCase(), each]));
  }

  /** Whether any attribute's name, in lower case, matches. @param {RegExp} pattern */
  has(pattern) {
    return [...this.byName.keys()].some((name) => pattern.test(name));
  }

  /** @param {string} name */
  find(name) {
    return this.byName.get(name.toLowerCase());
  }

  /** @param {string} name @param {"current" | "max"} [part] */
  text(name, part = "current") {
    return clipped(this.find(name)?.get(part) ?? "");
  }

  /** A blank is 0. @param {string} name @param {"current" | "max"} [part] */
  number(name, part = "current") {
    return wholeNumber(name, this.text(name, part) || "0");
  }

  /** A blank is the sheet's default, and a mistake if there is none. @param {string} name */
  required(name) {
    return wholeNumber(name, this.text(name) || String(getAttrByName(this.character, name) ?? ""));
  }

  /** For a figure that only some house rules need: the daemon names it if it is missing. @param {string} name */
  optional(name) {
    const text = this.text(name) || String(getAttrByName(this.character, name) ?? "");
    return /^(1?\d)?\d$/.test(text) ? Number(text) : undefined;
  }

  /** The prefix of each row of a repeating section that has this field. @param {string} section @param {string} field */
  rows(section, field) {
    const pattern = new RegExp(`^repeating_${section}_[^_]+_(?=${field}$)`, "i");
    return /** @type {Row[]} */ ([...this.byName.values()].flatMap((each) => pattern.exec(each.get("name")) ?? []));
  }

  /** The prefix of a row that is not there yet. Sheets expect a dash and 19 more characters. @param {string} section @returns {Row} */
  newRow(section) {
    return `repeating_${section}_-${freshId(19)}_`;
  }

  /** Writes as a player would, so that the sheet recalculates. @param {string} name @param {string | number} value */
  write(name, value) {
    if (this.text(name) === String(value)) return;
    // Such a write stops the sandbox, and cannot be caught.
    if (value === undefined || Number.isNaN(value)) throw new Error(`There is no value for ${name}.`);
    expectWorkers();
    this.ensure(name).setWithWorker({ current: value });
  }

  /** A list of words that Spellbridge keeps in an attribute of its own. @param {string} name */
  list(name) {
    return this.text(name).split(" ").filter(Boolean);
  }

  /** @param {string} name @param {string[]} words */
  setList(name, words) {
    if (this.text(name) !== words.join(" ")) this.ensure(name).set({ current: words.join(" ") });
  }

  /** @param {string} name */
  ensure(name) {
    const attribute = this.find(name) ?? createObj("attribute", { _characterid: this.character, name, current: "" });
    this.byName.set(name.toLowerCase(), attribute);
    return attribute;
  }
}

/** @param {string} name @param {string} text */
function wholeNumber(name, text) {
  if (/^[+-]?\d{1,6}$/.test(text)) return Number(text);
  throw new Mistake(
    `The attribute ${name} should be a whole number, but is ${text ? `"${text.slice(0, 40)}"` : "empty"}.`,
  );
}
