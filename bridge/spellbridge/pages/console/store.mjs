/** What the console knows of its table, kept in step with the daemon. Views listen for the topic that they show. */

/** @import { CasterState, Clock, Entry, HouseRules, Presence, Refusal, State, Tokens, Welcome } from "/js-shim/core/protocol" */
import { whenChanged } from "/pages/shared/elements.mjs";
import { ask } from "./daemon.mjs";

/** @typedef {"loaded" | "entry" | "caster" | "table" | "presence" | "tokens" | "stream" | "online"} Topic */

export const store = {
  name: "",
  version: "",
  demo: false,
  online: false,
  /** An invited GM, who may not pair tabletops, see the GM token or invite another GM. */
  isCoGm: false,
  /** @type {Map<string, CasterState>} */
  casters: new Map(),
  rules: /** @type {HouseRules} */ ({}),
  rulesChosen: false,
  /** @type {Clock} */
  clock: { round: 0, time: null },
  blank: false,
  /** @type {Presence} */
  presence: { type: "presence", tabletops: [], overlays: 0, feeds: 0, pairings: [], invitations: [], referrals: [] },
  tokens: { gm: "", viewer: "" },
};

const topics = new EventTarget();

/** @param {Topic} topic @param {(detail: any) => void} listener @param {AbortSignal} [signal] Ends the listening. */
export function on(topic, listener, signal) {
  topics.addEventListener(topic, (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/** Draws now and after each change. @param {Topic[]} topics @param {() => void} draw */
export function watch(topics, draw) {
  for (const topic of topics) on(topic, draw);
  draw();
}

/** Like `watch`, but draws only when `read` gives something new. @param {Topic[]} topics @param {() => unknown} read @param {() => void} draw */
export function watchValue(topics, read, draw) {
  const drawIfNew = whenChanged(/** @type {(value: unknown) => void} */ (draw));
  watch(topics, () => drawIfNew(read()));
}

/** @param {Topic} topic @param {unknown} [detail] */
export function emit(topic, detail) {
  topics.dispatchEvent(new CustomEvent(topic, { detail }));
}

/** Whether two messages, or parts of messages, say the same. @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Reads one caster again, or the whole table. @param {string} [only] @returns {Promise<State | Refusal>} */
export async function refresh(only) {
  const state = await ask({ type: "state", caster: only });
  if (state.type === "error") return only && state.code === "unknown_caster" ? refresh() : state;
  // Prices follow the rules, and a spell's end is told by the round, even while the caster herself is unchanged.
  const affectsAll = !isSame(state.rules, store.rules) || state.clock.round !== store.clock.round;
  Object.assign(store, { rules: state.rules, rulesChosen: state.rules_chosen, clock: state.clock, blank: state.blank });
  const found = new Map(state.casters.map((caster) => [caster.standing.id, caster]));
  for (const id of new Set([...store.casters.keys(), ...found.keys()])) {
    const before = store.casters.get(id);
    const caster = only && id !== only ? before : found.get(id);
    if (caster) store.casters.set(id, caster);
    else store.casters.delete(id);
    if (affectsAll || (caster !== before && !isSame(caster, before))) emit("caster", id);
  }
  emit("table");
  return state;
}

/** @param {Tokens} answer */
export function setTokens(answer) {
  store.tokens = { gm: answer.gm_token, viewer: answer.viewer_token };
  emit("tokens");
}

/** @param {Presence} presence */
export function setPresence(presence) {
  store.presence = presence;
  emit("presence");
}

/** @param {Entry} entry */
export function receive(entry) {
  emit("entry", entry);
  refresh(entry.casters ? undefined : entry.caster?.id);
}

/** Everything is read afresh on each connection, since the daemon may have been restored. @param {Welcome} welcome */
export async function load(welcome) {
  store.isCoGm = Boolean(welcome.name);
  Object.assign(store, { name: welcome.table, version: welcome.version, demo: !!welcome.demo });
  const [state, tokens, presence] = await Promise.all([refresh(), ask({ type: "tokens" }), ask({ type: "presence" })]);
  if (tokens.type === "tokens") setTokens(tokens);
  if (presence.type === "presence") setPresence(presence);
  emit("loaded");
  return state;
}

/** The party first, then hidden casters, each by name. */
export const sortedCasters = () =>
  [...store.casters.values()].sort(
    ({ standing: a }, { standing: b }) =>
      Number(!!a.hidden) - Number(!!b.hidden) || a.name.localeCompare(b.name, undefined, { numeric: true }),
  );

/** The console moves the clock only while no connected tabletop does. */
export const tabletopKeepsTime = () => store.presence.tabletops.some(({ report }) => report?.keeps_time !== false);

/** A choice that this browser keeps for this table. @param {string} key */
export const remembered = (key) => localStorage.getItem(`spellbridge.${store.name}.${key}`);

/** @param {string} key @param {string} value */
export const remember = (key, value) => localStorage.setItem(`spellbridge.${store.name}.${key}`, value);
