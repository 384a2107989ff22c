/** The demo's panel: a live overlay, and a scripted evening that goes through the daemon like any other. */

import { randomId } from "/js-shim/core/connection.mjs";
import { LEAVE_MS } from "../overlay/alert-queue.mjs";
import { ask } from "./daemon.mjs";
import { button, h, hint, row } from "./parts/elements.mjs";
import { notify } from "./parts/notices.mjs";
import { overlayPreview } from "./preview.mjs";
import { on, store } from "./store.mjs";
import { viewerAddress } from "./stream.mjs";

/** @typedef {{type: string} & Record<string, any>} Message A line of the script, or its answer. */

const ALERT_SECONDS = 4;
/** The whole evening must fit in a minute. A caption alone gets less time than an alert, and bookkeeping hardly any. */
const PAUSES_MS = { alert: ALERT_SECONDS * 1000 + LEAVE_MS, unseen: 2500, correction: 1500, round: 400, other: 50 };

/** @param {Message} answer */
const isUnseen = ({ secret, caster }) => secret || (caster && !(store.casters.get(caster.id)?.shown ?? !caster.hidden));

/** @param {Message} answer */
export function pauseAfter(answer) {
  if (answer.kind === "undo" || answer.kind === "adjust") return PAUSES_MS.correction;
  if (answer.result) return isUnseen(answer) ? PAUSES_MS.unseen : PAUSES_MS.alert;
  return answer.kind === "clock" ? PAUSES_MS.round : PAUSES_MS.other;
}

/** @param {Message} answer */
function told(answer) {
  return isUnseen(answer) ? `${answer.summary} Viewers see nothing of this.` : (answer.summary ?? answer.message ?? "");
}

/** An id can be used once, so each playing has its own. @param {Message} request @param {string} suffix */
function renamed(request, suffix) {
  const copy = { ...request };
  for (const field of ["id", "cast", "request"]) if (typeof copy[field] === "string") copy[field] += suffix;
  return copy;
}

async function fetchEvening() {
  const script = await (await fetch("/demo.jsonl")).text();
  return script.split("\n").flatMap((line) => (line.trim() ? [/** @type {Message} */ (JSON.parse(line))] : []));
}

export function demoPanel() {
  const preview = overlayPreview(() => viewerAddress("/overlay", { hold: ALERT_SECONDS, scale: 1.2 }), 1280);
  const caption = h("p", { class: "caption", role: "status" });
  const progress = h("progress", { hidden: true, "aria-label": "The evening so far" });
  /** @type {string | undefined} The playing under way. */
  let playing;

  /** @param {string} [suffix] */
  function setPlaying(suffix) {
    playing = suffix;
    progress.hidden = !suffix;
    toggle.textContent = suffix ? "Stop" : "Play an evening";
  }

  async function play() {
    const suffix = `-${randomId()}`;
    setPlaying(suffix);
    const requests = await fetchEvening();
    progress.max = requests.length;
    for (const [done, request] of requests.entries()) {
      if (playing !== suffix) return;
      const answer = await ask(renamed(request, suffix));
      caption.textContent = told(answer);
      progress.value = done + 1;
      await new Promise((resume) => setTimeout(resume, pauseAfter(answer)));
    }
    if (playing !== suffix) return;
    setPlaying();
    caption.textContent = "That was the evening. Recap has its chart and exports.";
  }

  const fail = () => {
    setPlaying();
    notify("The evening could not be loaded. Is Spellbridge still running?", "bad");
  };
  const toggle = button("Play an evening", () => (playing ? setPlaying() : void play().catch(fail)), {
    class: "primary",
  });
  on("tokens", preview.update);
  return h(
    "section",
    { class: "panel demo", "aria-label": "Demo" },
    preview.node,
    h(
      "div",
      { class: "stack" },
      h("h2", {}, "This is what your viewers see"),
      hint("Try anything: cast a spell below, or watch the party play."),
      row(toggle),
      progress,
      caption,
    ),
  );
}
