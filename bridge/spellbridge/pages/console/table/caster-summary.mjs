/** The upper part of a caster's card: her health, pools, statuses, open choices and the spells in force. */

/** @import { CasterState, Lasting, Running, Status, Waiting } from "/js-shim/core/protocol" */
import { poolBar } from "/js-shim/core/forms/pool-bar.mjs";
import { act } from "../parts/act.mjs";
import { badge, button, h, named, row } from "../parts/elements.mjs";
import { counted, duration, figure } from "../parts/format.mjs";
import { store } from "../store.mjs";
import { ROUND_SECONDS } from "./clock-bar.mjs";

/** In combat the count includes the round under way. @param {number} seconds */
function roundsLeft(seconds) {
  const rounds = Math.ceil(seconds / ROUND_SECONDS);
  return store.clock.round ? `Ends with round ${store.clock.round + rounds - 1}` : `${counted(rounds, "round")} left`;
}

/** @param {string} caster @param {Pick<Lasting, "id" | "name"> & {trigger?: string}} spell @param {string} terms */
function spellInForce(caster, { id, name, trigger }, terms) {
  /** @param {string} label @param {string} reason */
  const endButton = (label, reason) =>
    button(label, () => act({ type: "end_spell", caster, spell: id, reason }), {
      class: "small",
      "aria-label": `${label} ${name}`,
    });
  return h(
    "div",
    { class: "lasting" },
    h("span", {}, named(name), h("small", {}, terms, trigger && ` · until: ${trigger}`)),
    trigger && endButton("Trigger", "trigger"),
    endButton("End", "cancel"),
  );
}

/** @param {Lasting} spell */
const lastingTerms = ({ seconds, in_rounds }) => (in_rounds ? roundsLeft(seconds) : `${duration(seconds)} left`);

/** @param {Running} spell */
const runningTerms = ({ unplayed, seconds }) =>
  (unplayed ? "Paid for, and not yet played" : "Running") + (seconds == null ? "" : ` · ${duration(seconds)} left`);

/** @param {Waiting} pending */
const decision = ({ question, choices }) =>
  h(
    "div",
    { class: "pending" },
    h("p", {}, question),
    row(choices.map(({ label, request }) => button(label, () => act(request), { class: "small" }))),
  );

/** @param {Status} status */
const statusLine = ({ kind, name, text }) =>
  h("p", { class: "status", "data-kind": kind }, h("b", {}, name), ` ${text}`);

/** @param {CasterState} caster */
function about({ standing: { hp, max_hp, temp_hp, life_force, hidden }, sheet, shown, alias }) {
  const taken = sheet.classes?.map(({ name, level }) => `${name} ${level}`).join(" / ");
  const classes = taken || (sheet.level && `Level ${sheet.level}`) || "";
  const health = hp != null && `${figure(hp)}${max_hp == null ? "" : ` / ${max_hp}`} hp`;
  return h(
    "p",
    { class: "about" },
    health && h("span", { class: hp > 0 ? "health" : "health down" }, health),
    Boolean(temp_hp) && h("span", {}, `+${temp_hp} temporary`),
    classes && h("span", {}, classes),
    life_force != null && life_force <= 0 && h("span", { class: "health down" }, "Dead"),
    hidden && badge("NPC"),
    !shown && badge("Off air"),
    shown && alias && badge(`On air as ${alias}`, "accent"),
  );
}

/** @param {CasterState} caster */
export function casterSummary(caster) {
  const { id, name, pools, statuses, pending, lasting, running } = caster.standing;
  return [
    h("h3", { title: name }, named(name)),
    about(caster),
    ...pools.map(poolBar),
    ...statuses.filter(({ kind }) => kind !== "lasting").map(statusLine),
    ...pending.map(decision),
    ...lasting.filter(({ kind }) => kind === "lasting").map((spell) => spellInForce(id, spell, lastingTerms(spell))),
    ...running.map((spell) => spellInForce(id, spell, runningTerms(spell))),
  ];
}
