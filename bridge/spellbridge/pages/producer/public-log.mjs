/** What viewers were told, newest first. */

/** @import { LogLine } from "/js-shim/core/protocol" */
import { fill, h } from "/js-shim/core/forms/dom.mjs";

const MAX_LINES = 100;

export class PublicLog {
  node = h("ol", { class: "public-log" });
  /** @type {Map<number, LogLine>} */
  #lines = new Map();

  /** A restored table may use its numbers again, so each connection starts with an empty log. */
  clear() {
    this.#lines.clear();
  }

  /** A line may come both live and in the answer to `public_log`, and is shown once. @param {LogLine[]} lines */
  add(lines) {
    // A test alert has no number of its own.
    for (const line of lines) if (line.kind !== "test_alert") this.#lines.set(line.seq, line);
    const newest = [...this.#lines.values()].sort((a, b) => b.seq - a.seq).slice(0, MAX_LINES);
    this.#lines = new Map(newest.map((line) => [line.seq, line]));
    const replaced = new Set(newest.flatMap((line) => line.retracts ?? line.amends ?? []));
    const rows = newest.map(({ seq, at, text }) =>
      h(
        "li",
        { class: replaced.has(seq) && "replaced" },
        h("time", {}, new Date(at).toLocaleTimeString()),
        h("span", { dir: "auto" }, text),
      ),
    );
    fill(this.node, rows.length ? rows : h("li", { class: "hint" }, "Nothing has gone out yet."));
  }
}
