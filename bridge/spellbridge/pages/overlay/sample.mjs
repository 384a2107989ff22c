/** An invented party and its casts, on a loop, for laying out a scene with no game running. */

/** @import { Alert, PublicCaster as Caster } from "/js-shim/core/protocol" */
/** @import { Display } from "./display.mjs" */
import { figure } from "/js-shim/core/words.mjs";

/** @param {string} name @param {number} value @param {number} max @returns {Caster} */
function mage(name, value, max, penalty = 0) {
  const pool = { id: "mana", name: "Mana", value, max, text: `${figure(value)} / ${max}` };
  return { id: name, name, penalty, pools: [{ ...pool, fill: Math.abs(value) / max, negative: value < 0 }] };
}

const ILKA = mage("Ilka", 4, 5);
Object.assign(ILKA.pools[0], { id: "magic_power", name: "Magic Power" });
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
      surge: "Every candle nearby burns blue for an hour",
    },
  },
  {
    caster: { ...mage("Mira", -5, 16, -3), conditions: ["Fatigued"] },
    alert: {
      ...FIREBALL,
      outcome: "fizzled",
      headline: "The spell fizzles",
      save: { name: "Will", die: 1, total: 2, dc: 13 },
      damage: 9,
      effects: ["Fatigued"],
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

export const SAMPLE_COLOURS = ["#e8654f", "#e9b949", "#a67cf2", "#3fbf9b", "#5aa9f0", "#d873b0"];

/** A sample portrait's file is named by its colour. */
export const SAMPLE_LOOKS = Object.fromEntries(
  PARTY.map(({ id, name }, place) => {
    const colour = SAMPLE_COLOURS[place];
    return [id, { name, colour, portrait: colour }];
  }),
);

/** A hooded figure before a moon. @param {string} colour */
export function samplePortrait(colour) {
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
    <path d="M0 0h64v64H0z" fill="${colour}"/><circle cx="32" cy="27" r="24" fill="#fff" opacity=".35"/>
    <path d="M32 8c10 5 16 17 15 32l-2 4c7 3 12 9 14 20H5c2-11 7-17 14-20l-2-4C16 25 22 13 32 8z" fill="#2a2440"/>
    <path d="M32 20c6 4 9 11 9 18l-9 10-9-10c0-7 3-14 9-18z" fill="#0b0914"/>
    <path d="M26 33l4 1.2-3 1.3zM38 33l-4 1.2 3 1.3zM32 51l3 4-3 4-3-4z" fill="${colour}"/>
  </svg>`;
  return `data:image/svg+xml,${encodeURIComponent(drawing)}`;
}
