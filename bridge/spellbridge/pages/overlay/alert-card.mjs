/** One cast, told in three beats: the spell, the dice, the outcome. The style sheet times them. */

/** @import { Alert, PublicCaster } from "/js-shim/core/protocol" */
import { figure } from "/js-shim/core/words.mjs";
import { portraitFrame } from "./looks.mjs";
import { box, written } from "./markup.mjs";

/** @typedef {{seq: number, kind: string, alert: Alert, caster?: PublicCaster | null}} Cast */

/** Faces drawn for each side of a contest. The total always counts them all. */
const MAX_FACES = 24;
const MANY_FACES = 10;
const LONG_SPELL = 16;
const SAVES = /^(Fortitude|Reflex|Will|Constitution|Wisdom)$/;

/** @type {Record<string, string>} */
const NATURALS = { 1: "Natural 1", 20: "Natural 20" };

/** @param {NonNullable<Alert["save"]>} save */
function drawSave({ name, die, dc, total }) {
  return box(
    "save",
    box("d20", box("face", String(die))),
    box(
      "save-words",
      written("label", [`${name} ${SAVES.test(name) ? "save" : "check"}`, NATURALS[die]].filter(Boolean).join(" · ")),
      box("against", `Total ${figure(total)} against DC ${dc}`),
    ),
  );
}

/** A die that exploded is a chain: every face but its last burst into the next. @param {number[]} faces */
function drawChain(faces) {
  return faces.map((face, link) => {
    const die = box(link < faces.length - 1 ? "d10 exploded" : "d10", box("face", String(face)));
    die.style.setProperty("--link", String(Math.min(link, 3)));
    return die;
  });
}

/** @param {number[][]} dice */
const sum = (dice) => dice.flat().reduce((total, face) => total + face, 0);

/** @param {string} label @param {number[][]} dice @param {boolean} wins */
function drawSide(label, dice, wins) {
  const faces = dice.flatMap(drawChain);
  const rest = faces.length - MAX_FACES;
  return box(
    wins ? "side wins" : "side",
    box("score", box("label", label), box("total", String(sum(dice)))),
    box("dice", ...faces.slice(0, MAX_FACES), rest > 0 && box("more", `and ${rest} more`)),
  );
}

/** @param {NonNullable<Alert["contest"]>} contest */
function drawContest({ caster, opposing }) {
  const free = sum(caster) > sum(opposing);
  const many = Math.max(caster.flat().length, opposing.flat().length) > MANY_FACES;
  return box(
    many ? "contest many" : "contest",
    drawSide("Caster", caster, free),
    box("versus", "vs"),
    drawSide("Spell", opposing, !free),
  );
}

/** @param {Alert} alert */
function price({ cost, pool, life_force }) {
  const unit = cost === 1 ? pool?.replace(/(point)s$/i, "$1") : pool;
  return [cost && `${cost} ${unit}`, life_force && `${life_force} Life Force`].filter(Boolean).join(" and ");
}

/** How long after its card appears an alert gives its outcome. @param {Alert} alert */
export const verdictMs = ({ save, contest }) => (save || contest ? 1700 : 300);

/** @param {Cast} cast */
export function drawAlert({ alert, caster, kind }) {
  const { level, save, contest, damage, surge, effects = [] } = alert;
  // A contest decides the price, so naming it sooner would give away the roll.
  const facts = [level == null ? "" : `Level ${level}`, contest ? "" : price(alert)];
  if (kind === "amend") facts.push("GM's ruling");
  const toll = contest ? price(alert) || "Free" : damage && `${damage} backlash damage`;
  const byline = box(
    "byline",
    caster && written("name", caster.name),
    facts.some(Boolean) && box("fact", facts.filter(Boolean).join(" · ")),
  );
  const spell = written(alert.spell.length > LONG_SPELL ? "spell long" : "spell", alert.spell);
  const card = box(
    "alert panel",
    box("heading", caster && portraitFrame(caster.name), box("titles", byline, spell)),
    save && drawSave(save),
    contest && drawContest(contest),
    box("verdict", box("headline", alert.headline), toll ? box("toll", toll) : null),
    surge != null && box("surge", box("surge-name", "Surge"), surge && written("surge-text", surge)),
    effects.length > 0 && box("effects", ...effects.map((effect) => written("effect", effect))),
  );
  card.style.setProperty("--verdict-at", `${verdictMs(alert)}ms`);
  if (caster) card.dataset.caster = caster.id;
  card.dataset.outcome = alert.outcome;
  return card;
}
