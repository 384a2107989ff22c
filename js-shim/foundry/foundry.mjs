// Small helpers over Foundry's own API, and the differences between its versions 13 and 14.
/** @import { Mode } from "./adapter" */

export const MODULE = "spellbridge";
/** Marks a write as ours, so that it is not taken for an edit of the sheet. */
export const ours = () => ({ [MODULE]: true });

/** @param {string} key @param {object} [data] */
export const t = (key, data) => game.i18n.format(`SPELLBRIDGE.${key}`, { ...data });

/** For the parts of Foundry that its published types lack, or describe without the game system's fields. @param {unknown} value @returns {any} */
export const untyped = (value) => value;

/** @returns {DocCollection<ActorDoc>} */
export const actors = () => untyped(game.actors);
/** @returns {DocCollection<SceneDoc>} */
export const scenes = () => untyped(game.scenes);
/** @returns {DocCollection<CombatDoc>} */
export const combats = () => untyped(game.combats);
/** @returns {DocCollection<MessageDoc>} */
export const messages = () => untyped(game.messages);
/** @returns {DocCollection<UserDoc>} */
export const users = () => untyped(game.users);

/** @typedef {{[K in keyof SettingConfig as K extends `spellbridge.${infer Key}` ? Key : never]: SettingConfig[K]}} Settings */

/** @template {keyof Settings} Key @param {Key} key @returns {Settings[Key]} */
export const setting = (key) => untyped(game.settings).get(MODULE, key);

/** @template {keyof Settings} Key @param {Key} key @param {Settings[Key]} value @returns {Promise<unknown>} */
export const setSetting = (key, value) => untyped(game.settings).set(MODULE, key, value);

class Markup extends String {}

/** @param {unknown} value @returns {string} */
function asMarkup(value) {
  if (Array.isArray(value)) return value.map(asMarkup).join("");
  if (value instanceof Markup) return String(value);
  return value === false ? "" : foundry.utils.escapeHTML(String(value ?? ""));
}

/** A template tag: what is put in stays text, unless it came from this tag. @param {TemplateStringsArray} parts @param {unknown[]} values */
export const html = (parts, ...values) => new Markup(String.raw({ raw: parts }, ...values.map(asMarkup)));

/** Foundry's notifications take HTML. @param {string} text @param {{permanent?: boolean}} [options] */
export const warn = (text, options) => void ui.notifications?.warn(asMarkup(text), options);

/** @param {string} text */
export const inform = (text) => void ui.notifications?.info(asMarkup(text));

export const gmIds = () => users().contents.flatMap((user) => (user.isGM ? user.id : []));

/** The players who own the actor. @param {ActorDoc | undefined} actor */
export const ownersOf = (actor) => users().filter((user) => !user.isGM && actor?.testUserPermission(user, "OWNER"));

export const isFoundry14 = () => game.release.generation >= 14;

/** Who is to see a cast. Anything unknown counts as private. @param {string} [mode] In either version's words. @returns {Mode} */
export function messageMode(mode) {
  mode ??= untyped(game.settings).get("core", isFoundry14() ? "messageMode" : "rollMode");
  const name = String(mode).replace(/roll$/, "");
  if (name === "public" || name === "ic") return "public";
  return name === "blind" || name === "self" ? name : "gm";
}

/** An owner can write any value here. @param {{flags?: BaseDoc["flags"]} | null | undefined} document @param {string} key @returns {any} */
export const flag = (document, key) => document?.flags?.[MODULE]?.[key];

/**
 * A flag that holds an object as JSON, or an empty object if it holds anything else. Foundry would merge a plain object
 * with its earlier value, or with that of a token's base actor, and would split its keys at their dots.
 * @param {BaseDoc | null | undefined} document @param {string} key @returns {Record<string, any>}
 */
export function jsonFlag(document, key) {
  try {
    return Object(JSON.parse(flag(document, key)));
  } catch {
    return {};
  }
}

/** The update that writes such a flag. @param {string} key @param {object} value */
export const jsonFlagUpdate = (key, value) => ({ [`flags.${MODULE}.${key}`]: JSON.stringify(value) });

/** @param {unknown} uuid @returns {ActorDoc | undefined} The actor of exactly this uuid, if it still exists. */
export function actorAt(uuid) {
  if (typeof uuid !== "string" || !/^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+$/.test(uuid)) return undefined;
  const actor = untyped(fromUuidSync)(uuid, { strict: false });
  return actor?.uuid === uuid ? actor : undefined;
}

/**
 * Wrap a method, through libWrapper where other modules share it.
 * @param {string} path From the global object.
 * @param {(this: any, wrapped: Function, ...args: any[]) => unknown} wrapper
 */
export function wrap(path, wrapper) {
  const world = untyped(globalThis);
  if (game.modules.get("lib-wrapper")?.active) return void world.libWrapper.register(MODULE, path, wrapper, "MIXED");
  const names = path.split(".");
  const method = String(names.pop());
  const owner = names.reduce((object, name) => object?.[name], world);
  const original = owner?.[method];
  if (typeof original !== "function") throw new Error(t("Error.Method", { path }));
  owner[method] = function (/** @type {unknown[]} */ ...args) {
    return wrapper.call(this, original.bind(this), ...args);
  };
}

/** `Hooks.on` for hooks that Foundry's types do not know. @param {string} hook @param {(...args: any[]) => unknown} listener */
export const on = (hook, listener) => untyped(Hooks).on(hook, listener);

/**
 * Calls the listener whenever the actor, or an item or effect on it, changes.
 * @param {ActorDoc} actor @param {() => unknown} listener @param {AbortSignal} signal Ends it.
 */
export function onActorChange(actor, listener, signal) {
  for (const hook of ["updateActor", "createActiveEffect", "deleteActiveEffect", "updateItem"]) {
    // By `id`, because an unlinked token also changes with its base actor.
    const id = on(hook, (changed) => void ([changed.id, changed.parent?.id].includes(actor.id) && listener()));
    signal.addEventListener("abort", () => untyped(Hooks).off(hook, id));
  }
}
