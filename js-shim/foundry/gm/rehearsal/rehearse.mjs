// The rehearsal: a throwaway caster plays a cast, an overdraw, an undo and a rest through the live game system and its
// modules. The report names the first step that fails, and holds no token, address or name from the world.
import { choose } from "../../dialogs.mjs";
import { gmIds, html, inform, on, setSetting, t, untyped, warn } from "../../foundry.mjs";
import { adapter, systemProblem } from "../../system.mjs";
import { installAdapter, needsApproval } from "../../systems/load.mjs";
import { tabletop } from "../link.mjs";
import { versionsNow } from "../world-settings.mjs";
import { rehearsalSteps } from "./steps.mjs";
import { isRehearsalMessage, rehearsal, removeRehearsal, removeRehearsalDocuments } from "./tidying.mjs";

/** @typedef {{state: "passed" | "skipped" | "failed", text: string}} Line */

/** A step that takes longer is waiting for something that will not come, such as another module's dialog. */
const STEP_MS = 30_000;

/** @param {string} key @param {() => Promise<string | undefined | void>} step @returns {Promise<Line>} */
async function attempt(key, step) {
  const name = t(`Rehearsal.Step.${key}`);
  /** @type {Promise<never>} */
  const timeUp = new Promise((_, reject) => setTimeout(() => reject(new Error(t("Rehearsal.Fault.Stuck"))), STEP_MS));
  try {
    const reason = await Promise.race([step(), timeUp]);
    return reason
      ? { state: "skipped", text: `${name}: ${t(`Rehearsal.${reason}`)}` }
      : { state: "passed", text: name };
  } catch (error) {
    return { state: "failed", text: `${name}: ${/** @type {Error} */ (error).message}` };
  }
}

async function tidy() {
  await tabletop.run(removeRehearsal);
  // If the link has gone, the daemon's part is removed when a tab next acts.
  await removeRehearsalDocuments();
}

async function play() {
  /** @type {Line[]} */
  const lines = [];
  rehearsal.isUnderWay = true;
  // The game system's own cards and rolls follow the chat's mode, and players should see none of them.
  const hook = on("preCreateChatMessage", (message) => {
    if (isRehearsalMessage(message) && !message.whisper.length) message.updateSource({ whisper: gmIds() });
  });
  await tabletop.run(removeRehearsal);
  for (const [key, step] of Object.entries(rehearsalSteps())) {
    lines.push(await attempt(key, step));
    if (lines.at(-1)?.state === "failed") break;
  }
  lines.push(await attempt("tidy", tidy));
  untyped(Hooks).off("preCreateChatMessage", hook);
  rehearsal.isUnderWay = false;
  return lines;
}

/** @param {Line[]} lines */
function reportOf(lines) {
  /** @type {{id: string, version?: string, active: boolean}[]} */
  const modules = untyped(game.modules).contents;
  const active = modules.filter((each) => each.active).map(({ id, version }) => `${id} ${version ?? ""}`.trim());
  const heading = [versionsNow(), `Daemon ${tabletop.connection.welcome?.version}`, `Modules: ${active.join(", ")}`];
  return [...heading, navigator.userAgent, "", ...lines.map(({ state, text }) => `[${state}] ${text}`)].join("\n");
}

export async function rehearse() {
  if (rehearsal.isUnderWay) return inform(t("Rehearsal.UnderWay"));
  await installAdapter({ toRehearse: true });
  if (!adapter) return warn(String(systemProblem));
  if (!tabletop.acting) return warn(t("Rehearsal.NotActing"));
  inform(t("Rehearsal.UnderWay"));
  const lines = await play();

  const hasPassed = lines.every(({ state }) => state !== "failed");
  const canSwitchOn = hasPassed && needsApproval;
  const verdict = t(`Rehearsal.${canSwitchOn ? "PassedNewer" : hasPassed ? "Passed" : "Failed"}`);
  const content = html`<p><b>${verdict}</b></p>
    <ul class="spellbridge-steps">${lines.map(({ state, text }) => html`<li class="spellbridge-${state}">${text}</li>`)}</ul>
    <label class="spellbridge-question">${t("Rehearsal.Report")}<textarea readonly rows="5"></textarea></label>`;
  /** @param {HTMLElement} dialog */
  function onRender(dialog) {
    const box = /** @type {HTMLTextAreaElement} */ (dialog.querySelector("textarea"));
    box.value = reportOf(lines);
    box.addEventListener("focus", () => box.select());
  }
  const chosen = await choose(t("Rehearsal.Name"), content, canSwitchOn ? ["switchOn", "close"] : ["close"], {
    width: 520,
    onRender,
  });
  if (chosen?.action === "switchOn") await setSetting("approvedVersion", game.system.version);
}

/** @param {"Paired" | "NewVersions"} occasion */
export async function offerRehearsal(occasion) {
  const content = html`<p>${t(`Rehearsal.${occasion}`, { versions: versionsNow() })}</p><p>${t("Rehearsal.Offer")}</p>`;
  if (await choose(t("Rehearsal.Name"), content, ["rehearse", "cancel"], { labels: { cancel: t("Button.notNow") } }))
    await rehearse();
}
