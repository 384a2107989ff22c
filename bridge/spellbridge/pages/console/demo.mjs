/** The demo's panel: a live overlay, and a scripted evening that goes through the daemon like any other. */

import { randomId } from "/js-shim/core/connection.mjs";
import { button, h, hint, row } from "/pages/shared/elements.mjs";
import { LEAVE_MS } from "../overlay/alert-queue.mjs";
import { SAMPLE_COLOURS, samplePortrait } from "../overlay/sample.mjs";
import { ask, OFFLINE } from "./daemon.mjs";
import { notify } from "./parts/notices.mjs";
import { on, store } from "./store.mjs";
import { viewerAddress } from "./stream/addresses.mjs";
import { overlayPreview } from "./stream/preview.mjs";
import { encodePicture } from "./stream/uploads.mjs";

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
  return isUnseen(answer) ? `${answer.summary} Viewers see nothing of this.` : answer.summary;
}

/** An id can be used once, so each playing has its own. @param {Message} request @param {string} suffix */
function renamed(request, suffix) {
  const copy = { ...request };
  for (const field of ["id", "cast", "request"]) if (typeof copy[field] === "string") copy[field] += suffix;
  return copy;
}

/** Takes away all that the user or an earlier playing did to the script's casters. @param {Message[]} script */
async function startAfresh(script) {
  for (const { type, caster } of script)
    if (type === "put_caster") await ask({ type: "remove_caster", caster: caster.id });
  if (store.clock.round) await ask({ type: "clock", round: 0 });
  if (store.blank) await ask({ type: "blank", on: false });
}

/**
 * The user may have spent the spell that a line discards, or changed the rules, while the evening plays. The line is
 * then played as well as it can be.
 * @param {Message} request
 * @returns {Promise<Message | undefined>} Its entry, if it still makes one.
 */
async function playLine(request) {
  /** @type {Message} */
  let answer = await ask(request);
  if (answer.type !== "entry" && request.type === "cast") {
    const loosened = { ...request, discard: undefined, dice: undefined, waive: true };
    answer = await ask(loosened);
    if (answer.type === "question") answer = await ask({ ...loosened, [answer.field]: answer.options[0].id });
  }
  if (answer.code === OFFLINE) throw new Error(answer.message);
  return answer.type === "entry" ? answer : undefined;
}

/** Stands in for a tabletop, which would send its actors' pictures. */
async function sendPortraits() {
  for (const [place, caster] of [...store.casters.keys()].slice(0, SAMPLE_COLOURS.length).entries()) {
    const colour = SAMPLE_COLOURS[place];
    const drawing = h("img", { src: samplePortrait(colour), width: 256, height: 256 });
    await drawing.decode();
    await ask({ type: "set_look", caster, source: "tabletop", picture: encodePicture(drawing), colour });
  }
}

async function fetchEvening() {
  const script = await (await fetch("/demo.jsonl")).text();
  return script.split("\n").flatMap((line) => (line.trim() ? [/** @type {Message} */ (JSON.parse(line))] : []));
}

export function demoPanel() {
  const preview = overlayPreview(() => viewerAddress("/overlay", { hold: ALERT_SECONDS, scale: 1.2 }));
  const caption = h("p", { class: "caption", role: "status" });
  const progress = h("progress", { hidden: true, "aria-label": "The evening so far" });
  /** @type {string | undefined} The playing under way. */
  let playing;

  /** @param {string} [suffix] */
  function setPlaying(suffix) {
    playing = suffix;
    progress.hidden = !suffix;
    progress.value = 0;
    caption.textContent = "";
    toggle.textContent = suffix ? "Stop" : "Play an evening";
  }

  async function play() {
    const suffix = `-${randomId()}`;
    setPlaying(suffix);
    const requests = await fetchEvening();
    progress.max = requests.length;
    if (playing === suffix) await startAfresh(requests);
    for (const [done, request] of requests.entries()) {
      if (playing !== suffix) return;
      const answer = await playLine(renamed(request, suffix));
      if (!answer || playing !== suffix) continue;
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
    notify("The evening could not be played. Is Spellbridge still running?", "bad");
  };
  const toggle = button("Play an evening", () => (playing ? setPlaying() : void play().catch(fail)), {
    class: "primary",
  });
  on("tokens", preview.update);
  sendPortraits();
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
