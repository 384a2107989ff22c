/** An invented party and its casts, on a loop, for laying out a scene with no game running. */

/** @import { Alert, PublicCaster as Caster } from "/js-shim/core/protocol" */
/** @import { Display } from "./display.mjs" */

/** @param {string} name @param {number} value @param {number} max @returns {Caster} */
function mage(name, value, max, penalty = 0) {
  const pool = { id: "mana", name: "Mana", value, max, text: `${value} / ${max}` };
  return { id: name, name, penalty, pools: [{ ...pool, fill: Math.abs(value) / max, negative: value < 0 }] };
}

/** @type {Caster} */
const ILKA = {
  id: "Ilka",
  name: "Ilka",
  penalty: 0,
  pools: [{ id: "magic_power", name: "Magic Power", value: 4, max: 5, text: "4 / 5", fill: 0.8, negative: false }],
};
const PARTY = [mage("Mira", 1, 16), mage("Brother Aldous", 14, 20), ILKA, mage("Sefa", 9, 12)];
const FIREBALL = { spell: "Fireball", level: 3, cost: 3, pool: "Mana" };

/** @type {{caster: Caster, alert: Alert}[]} */
const CASTS = [
  {
    caster: mage("Mira", -2, 16, -1),
    alert: {
      ...FIREBALL,
      outcome: "strained",
      headline: "Strained, but it holds",
      save: { name: "Will", die: 6, total: 10, dc: 13 },
      damage: 7,
    },
  },
  {
    caster: ILKA,
    alert: {
      spell: "Stone Skin",
      level: 2,
      outcome: "cast",
      headline: "The spell is cast",
      contest: { caster: [[10, 10, 3], [6], [2]], opposing: [[7], [10, 4], [5]] },
    },
  },
  {
    caster: mage("Brother Aldous", 12, 20),
    alert: {
      spell: "Cure Moderate Wounds",
      level: 2,
      cost: 2,
      pool: "Mana",
      outcome: "cast",
      headline: "The spell is cast",
    },
  },
  {
    caster: mage("Mira", -5, 16, -3),
    alert: {
      ...FIREBALL,
      outcome: "fizzled",
      headline: "The spell fizzles",
      save: { name: "Will", die: 1, total: 2, dc: 13 },
      damage: 9,
    },
  },
];

/** @param {Display} display @param {number} everyMs */
export function playSample(display, everyMs, step = 0) {
  if (step === 0) display.receive({ type: "snapshot", seq: 0, blank: false, casters: PARTY });
  display.receive({ type: "event", seq: step, at: 0, text: "", kind: "cast", ...CASTS[step] });
  setTimeout(() => playSample(display, everyMs, (step + 1) % CASTS.length), everyMs);
}

export const SAMPLE_CASTER = PARTY[0].id;
