// Markers and the pool's bar on a caster's tokens. What the GM or another script put there is left alone.
/** @import { Standing } from "../../core/protocol" */
import { Attributes } from "./attributes.mjs";
import { tokensOf } from "./characters.mjs";
import { memory } from "./memory.mjs";

export const POOL_ATTRIBUTE = "spellbridge_mana";
const MARKER_LIST = "spellbridge_markers";
/** By a condition's id, or by a status's kind. @type {Record<string, string>} */
const MARKERS = {
  deficit: "lightning-helix",
  lasting: "aura",
  slow: "snail",
  fatigued: "half-haze",
  exhausted: "sleepy",
  sickened: "drink-me",
  exhaustion: "half-heart",
  condition: "interdiction",
};
const TOP_BADGE = 9;
/** @type {Bar[]} */
const BARS = ["bar3", "bar2"];

/** @param {string} marker */
const tagOf = (marker) => marker.split("@")[0];

/** @param {Token} token */
const markersOn = (token) => token.get("statusmarkers").split(",").filter(Boolean);

/** Everyone sees a marker, so a secret status has none. @param {Standing} caster */
export function markersFor(caster) {
  const { penalty } = caster.public ?? caster;
  const markers = caster.statuses.flatMap(({ id, kind, secret, level }) => {
    const tag = (kind === "condition" && MARKERS[id]) || MARKERS[kind];
    const badge = kind === "deficit" ? -penalty : level;
    return secret || !tag ? [] : tag + (badge ? `@${Math.min(badge, TOP_BADGE)}` : "");
  });
  return [...new Set(markers)];
}

/** Version 0.1.0 kept no list of the markers that it gave. @param {string} character */
export function adoptOldMarkers(character) {
  const kinds = memory().shown[character]?.kinds;
  if (kinds?.length)
    new Attributes(character).setList(
      MARKER_LIST,
      kinds.map((kind) => MARKERS[kind]),
    );
}

/** @param {string} character */
export function showOnTokens(character) {
  const { pool, markers } = memory().shown[character] ?? {};
  if (!markers || !getObj("character", character)) return;
  const [attributes, tokens] = [new Attributes(character), tokensOf(character)];
  const before = attributes.list(MARKER_LIST);
  const others = tokens
    .flatMap(markersOn)
    .map(tagOf)
    .filter((tag) => !before.includes(tag));
  const ours = markers.filter((marker) => !others.includes(tagOf(marker)));
  attributes.setList(MARKER_LIST, ours.map(tagOf));
  const gauge = pool && attributes.ensure(POOL_ATTRIBUTE);
  if (pool) gauge?.set({ current: pool.value, max: pool.max });

  for (const token of tokens) {
    const kept = markersOn(token).filter((marker) => !before.includes(tagOf(marker)));
    if (before.length || ours.length) token.set({ statusmarkers: [...kept, ...ours].join(",") });
    if (!pool || !gauge) continue;
    const isFree = (/** @type {Bar} */ bar) =>
      [token.get(`${bar}_link`), token.get(`${bar}_value`), token.get(`${bar}_max`)].every((part) => part === "");
    const isLinked = (/** @type {Bar} */ bar) => token.get(`${bar}_link`) === gauge.id;
    const bar = /** @type {Bar[]} */ (["bar1", ...BARS]).find(isLinked) ?? BARS.find(isFree);
    if (bar) token.set({ [`${bar}_link`]: gauge.id, [`${bar}_value`]: pool.value, [`${bar}_max`]: pool.max });
  }
}
