/** The rules as the GM is editing them. The browser keeps them until they are saved or discarded. */

/** @import { RuleField, RulesPreview } from "/js-shim/core/protocol" */
import { valueAt } from "/js-shim/core/forms/described-fields.mjs";
import { remember, remembered } from "../store.mjs";

/** @typedef {Record<string, any>} Keys The keys of a house-rules file. */

const STORED = "house-rules-draft";
/** These say nothing of how points work, or are the GM's own writing, so they go along to another preset. */
const KEPT_WITH_ANY_PRESET = ["foci", "hit_points", "tables"];

/** A copy with one value set. Undefined removes it, and any section that it leaves empty. @param {Keys} keys @param {string[]} path @param {unknown} value @returns {Keys} */
function withKey(keys, [key, ...rest], value) {
  const inner = rest.length ? withKey(keys[key] ?? {}, rest, value) : undefined;
  const { [key]: _replaced, ...others } = keys;
  const next = inner ? (Object.keys(inner).length ? inner : undefined) : value;
  return next === undefined ? others : { ...keys, [key]: next };
}

/** A field's value as its control shows it. @param {RuleField} field @param {unknown} value */
export function asShown({ kind, separator }, value) {
  if (kind === "flag") return Boolean(value);
  return Array.isArray(value) ? value.join(separator === "\n" ? "\n" : ", ") : String(value ?? "");
}

/** JSON that does not depend on the order of keys. @param {Keys} keys */
const sortedJson = (keys) =>
  JSON.stringify(keys, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  );

export class Draft {
  /** @type {Keys | undefined} What was saved when she began. Only what differs from it is changed by saving. */
  base;
  /** @type {Keys} */
  keys = {};
  /** @type {{name: string, text: string} | undefined} The file that she loaded, whose comments are to be kept. */
  file;
  /** @type {Record<string, Keys>} Her keys under each preset that she has moved away from. */
  setAside = {};

  constructor() {
    Object.assign(this, JSON.parse(remembered(STORED) || "{}"));
  }

  get preset() {
    return this.keys.preset ?? "deficit";
  }

  get isChanged() {
    return Boolean(this.base) && (Boolean(this.file) || sortedJson(this.keys) !== sortedJson(this.base ?? {}));
  }

  /** @param {string[]} path @param {unknown} value */
  set(path, value) {
    this.keys = withKey(this.keys, path, value);
    this.#store();
  }

  /** Another preset comes with its own values. Going back to one brings back what she had changed in it. @param {string} preset */
  choose(preset) {
    if (preset === this.preset) return;
    this.setAside[this.preset] = this.keys;
    const before = this.keys;
    this.keys = this.setAside[preset] ?? { preset };
    for (const key of KEPT_WITH_ANY_PRESET) this.set([key], before[key]);
  }

  /**
   * A key that only repeats the preset's value would override an addition, so it goes.
   * @param {string[]} also @param {RuleField[]} fields With the values from before this change.
   */
  combine(also, fields) {
    for (const field of fields) {
      const own = valueAt(this.keys, field.path);
      if (own !== undefined && asShown(field, own) === asShown(field, field.default)) this.set(field.path, undefined);
    }
    this.set(["also"], also.length ? also : undefined);
  }

  /** @param {string} name @param {{text: string, rules: Keys}} file */
  load(name, { text, rules }) {
    Object.assign(this, { keys: rules, file: { name, text } });
    this.#store();
  }

  /** Takes in what somebody else has saved meanwhile. @param {RulesPreview} answer */
  follow({ saved, rules }) {
    const hasMoved = this.isChanged && sortedJson(saved) !== sortedJson(this.base ?? {});
    Object.assign(this, { base: saved, keys: rules });
    if (hasMoved) this.#store();
  }

  /** Anything that she has typed since `sent` is still a change. @param {Keys} sent */
  saved(sent) {
    Object.assign(this, { base: sent, file: undefined, setAside: {} });
    this.#store();
  }

  clear() {
    Object.assign(this, { base: undefined, keys: {}, file: undefined, setAside: {} });
    this.#store();
  }

  #store() {
    remember(STORED, this.isChanged ? JSON.stringify(this) : "");
  }
}
