/** What the console and the player's page both show of a caster and her casts. */

/** @import { Card, Entry, Lasting, Running, Standing } from "/js-shim/core/protocol" */
import { h } from "./elements.mjs";
import { counted, duration, figure, ROUND_SECONDS } from "./format.mjs";

/** @param {Standing} standing */
export function health({ hp, max_hp, temp_hp, life_force }) {
  const hitPoints = hp != null && `${figure(hp)}${max_hp == null ? "" : ` / ${max_hp}`} hp`;
  return [
    hitPoints && h("span", { class: hp > 0 ? "health" : "health down" }, hitPoints),
    Boolean(temp_hp) && h("span", {}, `+${temp_hp} temporary`),
    life_force != null && life_force <= 0 && h("span", { class: "health down" }, "Dead"),
  ];
}

/** A lasting spell has a status too, but it is listed with her spells in force. @param {Standing} standing */
export const statusLines = ({ statuses }) =>
  statuses
    .filter(({ kind }) => kind !== "lasting")
    .map(({ kind, name, text }) => h("p", { class: "status", "data-kind": kind }, h("b", {}, name), ` ${text}`));

/** In combat the count includes the round under way. @param {Lasting} spell @param {number} round */
function lastingTerms({ seconds, in_rounds, trigger }, round) {
  const rounds = Math.ceil(seconds / ROUND_SECONDS);
  const inRounds = round ? `Ends with round ${round + rounds - 1}` : `${counted(rounds, "round")} left`;
  return (in_rounds ? inRounds : `${duration(seconds)} left`) + (trigger && ` · until: ${trigger}`);
}

/** @param {Running} spell */
const runningTerms = ({ unplayed, seconds }) =>
  (unplayed ? "Paid for, and not yet played" : "Running") + (seconds == null ? "" : ` · ${duration(seconds)} left`);

/** Her lasting and running spells, each with how long it lasts. @param {Standing} standing @param {number} round */
export const spellsInForce = ({ lasting, running }, round) => [
  ...lasting.filter(({ kind }) => kind === "lasting").map((spell) => ({ ...spell, terms: lastingTerms(spell, round) })),
  ...running.map((spell) => ({ ...spell, trigger: "", terms: runningTerms(spell) })),
];

/** An entry's cards, with the true figures. @param {Entry} entry @returns {{card: Card, node: HTMLElement}[]} */
export const cardsOf = ({ effects }) =>
  effects.flatMap((effect) => {
    if (effect.type !== "card") return [];
    const [card, node] = [effect.private ?? effect, h("div", { class: "card" })];
    // The only markup that a page inserts: the daemon has escaped every string that a person wrote.
    node.innerHTML = card.html;
    return [{ card, node }];
  });

/** @param {HTMLElement} node One of `cardsOf`. @param {{undone: boolean, amended: boolean}} state */
export function markCard({ firstElementChild: card }, { undone, amended }) {
  card?.classList.toggle("sb-undone", undone);
  card?.classList.toggle("sb-amended", amended);
}
