// The party list: each pool with its working, a day that is half spent, and who is left out.
/** @import { CasterState, State } from "../../core/protocol" */
import { adjustInPublic } from "../api.mjs";
import { casterId, isRehearsal, unlinkedActors } from "../caster-ids.mjs";
import { isInParty, isManaged, nameOf } from "../casters.mjs";
import { choose } from "../dialogs.mjs";
import { actors, html, setSetting, setting, t, warn } from "../foundry.mjs";
import { hasOwnStanding } from "../pairing.mjs";
import { questionField } from "../questions.mjs";
import { answersOf, SheetError, saveAnswer } from "../sheet-errors.mjs";
import { adapter, systemProblem } from "../system.mjs";
import { tabletop } from "./link.mjs";
import { sheetProblems } from "./sheets.mjs";

/** Just after pairing, the link is still opening and the import still running. @returns {Promise<State | undefined>} */
async function stateAfterImport() {
  for (let tries = 30; tries && !tabletop.acting; tries--) await new Promise((resolve) => setTimeout(resolve, 100));
  if (tabletop.acting) await tabletop.run();
  return tabletop.connection.request({ type: "state" }).catch(() => undefined);
}

/** The questions that the GM has answered about the actor, and the one that is still open. @param {ActorDoc} actor */
function questionsAbout(actor) {
  if (actor.isToken) return [];
  const answered = Object.values(answersOf(actor)).filter((question) => question?.key);
  try {
    adapter.read(actor);
  } catch (error) {
    const open = error instanceof SheetError && error.question;
    if (open) return [...answered.filter(({ key }) => key !== open.key), open];
  }
  return answered;
}

/** What tells the actor from others of its name. @param {ActorDoc} actor @param {ActorDoc[]} listed */
function placeOf(actor, listed) {
  const namesakes = listed.filter((each) => nameOf(each) === nameOf(actor));
  const alike = namesakes.filter((each) => each.token?.parent === actor.token?.parent);
  const number = alike.length > 1 ? ` ${alike.indexOf(actor) + 1}` : "";
  if (actor.token) return t("Party.Token", { number, scene: actor.token.parent.name });
  return namesakes.length > 1 && t("Party.Actor", { number });
}

/** @param {ActorDoc} actor @param {CasterState | undefined} known @param {ActorDoc[]} listed */
function row(actor, known, listed) {
  const index = listed.indexOf(actor);
  const problem = sheetProblems.get(casterId(actor));
  const warnings = problem ? (problem.question ? [] : [problem.message]) : ((known && adapter.warnings?.(actor)) ?? []);
  // The sheet itself shows the other figures better.
  const books = known?.sheet.spellbooks?.map(({ id, name }) => name ?? id) ?? [];
  const figures = known?.figures.filter(([label]) => !books.length || books.includes(label));
  const isIn = !setting("leftOut").includes(actor.uuid);
  const pools = known?.standing.pools.map(
    ({ id, name, value, max }, place) =>
      id !== "life_force" &&
      html`<label>${name}
      <input type="number" name="pool${index}-${place}" value="${value}" min="-1000000" max="${max}" step="1"> / ${max}</label>`,
  );
  return html`<li><label><input type="checkbox" name="in${index}" ${isIn && "checked"}> <b>${nameOf(actor)}</b>
      <i>${placeOf(actor, listed)}</i></label>${pools}
    ${figures?.map(([label, text]) => html`<small>${label}: ${text}</small>`)}
    ${questionsAbout(actor).map((question, place) => questionField(actor, question, `answer${index}-${place}`))}
    ${warnings.map((text) => html`<small class="spellbridge-failed">${text}</small>`)}</li>`;
}

/** @param {ActorDoc} actor @param {CasterState | undefined} known @param {(field: string, place: number) => string | undefined} typed */
async function saveRow(actor, known, typed) {
  for (const [place, question] of questionsAbout(actor).entries()) {
    const answer = typed("answer", place);
    if (answer && answer !== answersOf(actor)[question.key]?.answer) await saveAnswer(actor, question, answer);
  }
  for (const [place, { id, value }] of known?.standing.pools.entries() ?? []) {
    const set = Number(typed("pool", place) || value);
    if (set !== value && isManaged(actor))
      await adjustInPublic(actor, { set, resource: id, reason: t("Party.Reason") });
  }
}

export async function openParty() {
  const state = adapter && !systemProblem ? await stateAfterImport() : undefined;
  if (!state?.casters) return warn(t("Party.Offline"));
  const known = new Map(state.casters.map((caster) => [caster.standing.id, caster]));
  const hasPool = adapter.hasPool ?? adapter.isCaster;
  /** @param {ActorDoc} actor */
  const belongs = (actor) =>
    known.has(casterId(actor)) ||
    (adapter.isCaster(actor) && (actor.isToken ? hasOwnStanding(actor) : isInParty(actor) || hasPool(actor)));
  const listed = [...actors(), ...unlinkedActors()]
    .filter((actor) => !isRehearsal(actor) && belongs(actor))
    .sort((a, b) => Number(isInParty(b)) - Number(isInParty(a)) || nameOf(a).localeCompare(nameOf(b)));
  const npcs = setting("npcs");
  const content = html`<p>${t(listed.length ? "Party.Hint" : "Party.Empty")}</p>
    <ul class="spellbridge-party">${listed.map((actor) => row(actor, known.get(casterId(actor)), listed))}</ul>
    <label><input type="checkbox" name="npcs" ${npcs && "checked"}> ${t("Setting.npcs.Name")}</label>`;
  const chosen = await choose(t("Button.party"), content, ["save", "cancel"], { width: 560 });
  if (!chosen) return;

  const before = setting("leftOut");
  const unlisted = before.filter((uuid) => !listed.some((actor) => actor.uuid === uuid));
  const leftOut = [...unlisted, ...listed.filter((_, index) => !chosen[`in${index}`]).map(({ uuid }) => uuid)];
  if (String(leftOut) !== String(before)) await setSetting("leftOut", leftOut);
  if (npcs !== Boolean(chosen.npcs)) await setSetting("npcs", !npcs);
  for (const [index, actor] of listed.entries()) {
    await saveRow(actor, known.get(casterId(actor)), (field, place) => chosen[`${field}${index}-${place}`]);
  }
}
