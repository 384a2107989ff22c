// What only a GM's browser loads: the link, its light, and the acting tab's work.
/** @import { Cursor } from "../../core/host" */
import { MODULE, on, setSetting, setting, t, warn } from "../foundry.mjs";
import { isPaired, savedLink } from "../pairing.mjs";
import { answerWith } from "../relay.mjs";
import { systemProblem } from "../system.mjs";
import { answer } from "./answering.mjs";
import { applyEntries } from "./entries.mjs";
import { commit, createLink, linkState, tabletop } from "./link.mjs";
import { report } from "./sheets.mjs";
import { afterEntries, takeOver, watch } from "./watching.mjs";

const light = Object.assign(document.createElement("button"), { type: "button", id: "spellbridge-light" });
const openSetup = () => import("./setup.mjs").then((setup) => setup.openSetup());

function showLight() {
  const state = linkState();
  if (light.dataset.state === state) return;
  light.dataset.state = state;
  light.textContent = t(`Light.${state}.Name`);
  light.title = t(`Light.${state}.Hint`);
  if (state === "standby") report();
  if (state === "refused") warn(light.title);
}

function cursor() {
  const saved = setting("cursor");
  return saved.run ? /** @type {Cursor} */ (saved) : null;
}

export function start() {
  // A first pairing offers the rehearsal itself, after the party list.
  const wasPaired = isPaired();
  createLink({
    canAct: () => Boolean(game.socket?.connected) && game.user.can("SETTINGS_MODIFY") && !setting("pairing").handedBack,
    cursor,
    moveCursor: (moved) => commit(() => setSetting("cursor", moved)),
    apply: (entries) => applyEntries(entries).then(() => afterEntries(entries)),
    skip: async (page) => (await import("./restores.mjs")).skipEntries(page),
    async takeOver() {
      const hasNewVersions = await takeOver();
      if (hasNewVersions && wasPaired)
        import("./rehearsal/rehearse.mjs").then(({ offerRehearsal }) => offerRehearsal("NewVersions"));
    },
    onError: (error) => console.warn("Spellbridge will try again:", error),
    onChange: showLight,
  });
  answerWith(answer);
  watch();

  const place = () => document.getElementById("players")?.prepend(light);
  light.addEventListener("click", openSetup);
  on("renderPlayers", place);
  on("updateSetting", showLight);
  place();
  showLight();
  // For the browser's console and for tests: `idle` says whether all work is done.
  Object.assign(game.modules.get(MODULE) ?? {}, { tabletop });
  if (systemProblem) warn(systemProblem, { permanent: true });
  if (!savedLink().token && !wasPaired && !setting("pairing").handedBack) openSetup();
}
