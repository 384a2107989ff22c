/** The Recap page: each pool's course through an evening, and the evening as a file. */

/** @import { Recap } from "/js-shim/core/protocol" */
import { check, moment } from "/js-shim/core/forms/fields.mjs";
import { button, fill, h, hint, panel, row } from "/pages/shared/elements.mjs";
import { timeOfDay } from "/pages/shared/format.mjs";
import { ask } from "../daemon.mjs";
import { downloadText } from "../parts/files.mjs";
import { on } from "../store.mjs";
import { poolChart } from "./chart.mjs";

const FORMATS = [
  { format: "markdown", label: "Markdown", extension: "md" },
  { format: "csv", label: "CSV", extension: "csv" },
  { format: "jsonl", label: "JSON Lines", extension: "jsonl" },
];
/** The daemon reads the whole evening for each recap, so a run of entries is followed in one go. */
const FOLLOW_MS = 700;
const HALF_TYPED = "The stream's start is only half typed. Give its date and its time with seconds, or clear it.";

/** @param {Recap} recap */
function describe({ started, ended }) {
  const day = new Date(started).toLocaleDateString([], { dateStyle: "full" });
  return `${day}, ${timeOfDay(started)} to ${timeOfDay(ended)}`;
}

export function recapPage() {
  /** @type {number[]} The first entry of each later evening that the GM has stepped back from. */
  const later = [];
  /** @type {Recap | undefined} */
  let recap;
  let [underWay, newestLoad, followTimer] = [0, 0, 0];
  const spoilers = check("Include secret casts and hidden casters")();
  const streamStart = moment("The stream started at", { step: 1, help: "Optional: times then match the video's." })();
  const title = h("h2", {});
  const working = h("span", { class: "hint", role: "status" });
  const loadProblem = h("p", { class: "problem", role: "alert" });
  const exportProblem = h("p", { class: "problem", role: "alert" });
  const charts = h("div", { class: "charts" });

  /** @param {{format?: string, stream_start?: number}} [file] */
  async function request(file) {
    underWay++;
    working.textContent = "Working…";
    const answer = await ask({ type: "recap", spoilers: spoilers.read(), before: later.at(-1), ...file });
    if (--underWay === 0) working.textContent = "";
    return answer;
  }

  async function load() {
    const number = ++newestLoad;
    const answer = await request();
    if (number !== newestLoad) return;
    fill(loadProblem, answer.type === "error" && answer.message);
    if (answer.type === "error") return;
    recap = answer;
    const series = answer.series.filter((one) => one.points.length);
    title.textContent = answer.started ? describe(answer) : "Nothing has happened yet";
    earlier.disabled = answer.first <= 1;
    next.disabled = !later.length;
    exports.hidden = !answer.started;
    const drawn = series.map((one) => poolChart(one, answer.started, answer.ended));
    fill(charts, drawn.length ? drawn : hint("Each caster's pool is charted here once spells have been cast."));
  }

  function follow() {
    if (followTimer || !node.offsetParent) return;
    followTimer = setTimeout(() => {
      followTimer = 0;
      if (underWay) follow();
      else load();
    }, FOLLOW_MS);
  }

  /** @param {(typeof FORMATS)[number]} kind */
  async function save({ format, extension }) {
    const [start, hasSpoilers] = [streamStart.read(), spoilers.read()];
    if (streamStart.node.querySelector("input")?.validity.badInput) return fill(exportProblem, HALF_TYPED);
    if (start < 0) return fill(exportProblem, "The stream cannot have started before 1970. Check the year.");
    const answer = await request({ format, stream_start: start });
    fill(exportProblem, answer.type === "error" && answer.message);
    if (answer.type === "error") return;
    const day = new Date(answer.started - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
    downloadText(answer.text, `recap-${day}${hasSpoilers ? "-spoilers" : ""}.${extension}`);
  }

  /** @param {string} label @param {() => unknown} move */
  const stepper = (label, move) =>
    button(label, () => {
      move();
      return load();
    });
  const earlier = stepper("Earlier evening", () => recap && later.push(recap.first));
  const next = stepper("Later evening", () => later.pop());
  const buttons = FORMATS.map((kind) => button(kind.label, () => save(kind)));
  const exports = panel("Export", row(streamStart.node, row(buttons)), exportProblem);
  spoilers.node.addEventListener("change", load);
  streamStart.node.addEventListener("input", () => fill(exportProblem));
  const toolbar = h("div", { class: "toolbar" }, title, working, spoilers.node, row(earlier, next));
  const node = h("div", { class: "sb-form stack recap" }, toolbar, loadProblem, exports, charts);
  on("entry", follow);
  on("loaded", follow);
  return { node, load };
}
