import { check, moment } from "/js-shim/core/forms/fields.mjs";
import { poolChart } from "./chart.mjs";
import { act } from "./parts/act.mjs";
import { button, download, fill, h, hint, panel, row } from "./parts/elements.mjs";
import { timeOfDay } from "./parts/format.mjs";

/** @import { Recap } from "/js-shim/core/protocol" */

const FORMATS = [
  { format: "markdown", label: "Markdown", extension: "md" },
  { format: "csv", label: "CSV", extension: "csv" },
  { format: "jsonl", label: "JSON Lines", extension: "jsonl" },
];

/** @param {Recap} recap */
function describe({ started, ended }) {
  const day = new Date(started).toLocaleDateString([], { dateStyle: "full" });
  return `${day}, ${timeOfDay(started)} to ${timeOfDay(ended)}`;
}

export function recapPage() {
  /** @type {number[]} The first entry of each later evening that the GM has stepped back from. */
  const later = [];
  let recap = /** @type {Recap} */ ({});
  const spoilers = check("Include secret casts and hidden casters")();
  const streamStart = moment("The stream started at", { step: 1, help: "Optional: times then match the video's." })();
  const title = h("h2", {});
  const charts = h("div", { class: "charts" });
  const query = () => ({ type: /** @type {const} */ ("recap"), spoilers: spoilers.read(), before: later.at(-1) });

  async function load() {
    recap = (await act(query())) ?? recap;
    const series = (recap.series ?? []).filter((one) => one.points.length);
    title.textContent = recap.started ? describe(recap) : "Nothing has happened yet";
    earlier.disabled = !(recap.first > 1);
    next.disabled = !later.length;
    exports.hidden = !recap.started;
    const drawn = series.map((one) => poolChart(one, recap.started, recap.ended));
    fill(charts, drawn.length ? drawn : hint("Each caster's pool is charted here once spells have been cast."));
  }

  /** @param {(typeof FORMATS)[number]} kind */
  async function save({ format, extension }) {
    const answer = await act({ ...query(), format, stream_start: streamStart.read() });
    if (!answer) return;
    const day = new Date(answer.started - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
    const address = URL.createObjectURL(new Blob([answer.text]));
    download(address, `recap-${day}${spoilers.read() ? "-spoilers" : ""}.${extension}`);
    URL.revokeObjectURL(address);
  }

  /** @param {string} label @param {() => unknown} move */
  const stepper = (label, move) =>
    button(label, () => {
      move();
      return load();
    });
  const earlier = stepper("Earlier evening", () => later.push(recap.first));
  const next = stepper("Later evening", () => later.pop());
  const buttons = FORMATS.map((kind) => button(kind.label, () => save(kind)));
  const exports = panel("Export", row(streamStart.node, buttons));
  spoilers.node.addEventListener("change", load);
  const node = h(
    "div",
    { class: "sb-form stack recap" },
    h("div", { class: "toolbar" }, title, spoilers.node, earlier, next),
    exports,
    charts,
  );
  return { node, load };
}
