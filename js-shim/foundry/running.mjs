// Using a spell again that is already paid for. This needs neither the GM nor the daemon.
/** @import { Intent, RunningSpell, Verdict, WhenRunning } from "./adapter" */
import { requestId } from "./caster-ids.mjs";
import { standingOf } from "./casters.mjs";
import { choose } from "./dialogs.mjs";
import { html, t } from "./foundry.mjs";
import { debtsOf, debtsSinceRest, owe } from "./owed.mjs";
import { modeFor } from "./privacy.mjs";
import { casterOf } from "./system.mjs";

/**
 * The latest cast of the spell that is still running, as it will be once the caster's debts are booked.
 * @param {ActorDoc} actor @param {string | undefined} spellId
 * @returns {RunningSpell | undefined}
 */
export function runningOf(actor, spellId) {
  const caster = casterOf(actor);
  const { debts, hasRested } = debtsSinceRest(caster);
  const takenBack = debtsOf(caster).map(([, { takesBack }]) => takesBack && requestId(caster, takesBack));
  const booked = hasRested ? [] : (standingOf(caster)?.running ?? []);
  const all = [...booked, ...debts.flatMap(({ starts }) => starts ?? [])];
  const running = all.findLast(({ id, spell }) => spell === spellId && !takenBack.includes(id));
  const isPlayed = debts.some(({ intent }) => intent.type === "continue_spell" && intent.cast === running?.id);
  if (!running?.unplayed || !isPlayed) return running;
  return running.repeatable ? { ...running, unplayed: false } : undefined;
}

/**
 * Whether the use is a new cast or a continuation, or undefined if the user cancels.
 * @param {string} title @param {RunningSpell} running @param {WhenRunning} [whenRunning]
 */
export async function castOrContinue(title, running, whenRunning) {
  const verdict = running.unplayed ? "suggest-continue" : (whenRunning?.(running) ?? "cast");
  if (verdict === "cast" || verdict === "continue") return verdict;
  const actions = verdict === "suggest-continue" ? ["continue", "recast"] : ["recast", "continue"];
  const content = html`<p>${t(running.unplayed ? "Running.Unplayed" : "Running.Question", running)}</p>`;
  const chosen = await choose(title, content, [...actions, "cancel"]);
  return chosen ? (chosen.action === "continue" ? "continue" : "cast") : undefined;
}

/** @param {ActorDoc} caster @param {RunningSpell} running @param {Intent} intent @param {string} nonce @returns {Promise<Verdict>} */
export async function continueSpell(caster, running, { name, mode: wanted }, nonce) {
  const mode = running.mode === "public" ? modeFor(caster, wanted) : running.mode;
  await owe(caster, { type: "continue_spell", cast: running.id, name, mode }, { nonce });
  return { works: true, penalty: running.penalty ?? 0, mode, id: nonce, continued: true };
}
