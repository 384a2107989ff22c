/** The table's history, newest first. Only the rows on the page are ever fetched. */

import { button, h, hint } from "/pages/shared/elements.mjs";
/** @import { Entry } from "/js-shim/core/protocol" */
import { ask, cancelledRequests } from "../daemon.mjs";
import { act } from "../parts/act.mjs";
import { notify } from "../parts/notices.mjs";
import { on } from "../store.mjs";
import { logRow } from "./log-row.mjs";

/** @typedef {ReturnType<typeof logRow>} Row */

const PAGE = 50;
const KEPT = 300;

/** @param {Row} row */
function reportIfCancelled({ entry: { id, seq, summary }, node }) {
  if (!cancelledRequests.delete(id)) return;
  const undo = { label: "Undo", run: () => act({ type: "undo", entry: seq }) };
  const text = `This had already been sent when you cancelled, and it went through: ${summary}`;
  notify(text, "bad", node.querySelector("[data-sb-undo]") ? undo : undefined);
}

/** Returns a function that repeats a new row in a notice, while the Table page is open and the row out of sight. */
function latestResultNotice() {
  /** @type {HTMLElement | undefined} */
  let notice;
  /** @type {IntersectionObserver | undefined} */
  let observer;
  return (/** @type {Row} */ { entry, line }) => {
    const reveal = () => line.scrollIntoView({ block: "center" });
    observer?.disconnect();
    observer = new IntersectionObserver(
      (sightings) => {
        const isSeen = sightings.some(({ intersectionRatio }) => intersectionRatio > 0.9);
        notice?.remove();
        if (isSeen) observer?.disconnect();
        else if (line.checkVisibility())
          notice = notify(`Latest: ${entry.summary}`, "plain", { label: "Show in log", run: reveal });
      },
      { threshold: 0.9 },
    );
    observer.observe(line);
  };
}

export function logPanel() {
  /** @type {Row[]} Newest first. */
  let rows = [];
  /** @type {Set<number>} */
  const undone = new Set();
  /** @type {HTMLDetailsElement | undefined} The card that is open only because it is the newest. */
  let newest;
  const list = h("ol", {});
  const empty = hint("Each cast appears here, with the working behind its numbers.");
  const oldestSeq = () => rows.at(-1)?.entry.seq ?? 0;
  const older = button("Show older", () => loadPage(oldestSeq()));
  const showLatest = latestResultNotice();

  /** An amendment is newer than what it amends, so it is always on the page too. Undoing it takes its mark away. */
  function markRows() {
    /** @type {Map<number, number>} */
    const amendedBy = new Map();
    for (const { entry, mark } of rows) {
      mark({ undone: undone.has(entry.seq), amendedBy: amendedBy.get(entry.seq) });
      if (undone.has(entry.seq) || entry.kind !== "amend") continue;
      for (const seq of entry.amends ?? [Number(entry.follows)]) if (!amendedBy.has(seq)) amendedBy.set(seq, entry.seq);
    }
  }

  function openNewest() {
    empty.hidden = rows.length > 0;
    older.hidden = oldestSeq() <= 1;
    const first = rows.find(({ details }) => details)?.details;
    if (first === newest) return;
    if (newest && !newest.contains(document.activeElement)) newest.open = false;
    newest = first;
    if (first) first.open = true;
  }

  /** @param {number} [before] Left out, the log starts afresh. */
  async function loadPage(before) {
    const page = await ask({ type: "history", before, limit: PAGE });
    if (page.type === "error" || (before && before !== oldestSeq())) return;
    const added = page.entries.map(logRow);
    if (!before) {
      list.replaceChildren();
      undone.clear();
    }
    rows = before ? [...rows, ...added] : added;
    list.append(...added.map(({ node }) => node));
    for (const seq of page.undone ?? []) undone.add(seq);
    added.forEach(reportIfCancelled);
    markRows();
    openNewest();
  }

  /** @param {Entry} entry */
  function add(entry) {
    if (entry.seq <= (rows[0]?.entry.seq ?? 0)) return;
    const row = logRow(entry);
    rows.unshift(row);
    list.prepend(row.node);
    if (rows.length > KEPT) rows.pop()?.node.remove();
    for (const seq of entry.undoes ?? []) undone.add(seq);
    if (entry.follows) markRows();
    reportIfCancelled(row);
    openNewest();
    // A tabletop sends sheets all evening, and those are no results.
    if (entry.kind !== "put_caster") showLatest(row);
  }

  on("loaded", () => loadPage());
  on("entry", add);
  openNewest();
  loadPage();
  return h("section", { class: "panel log", "aria-label": "Log" }, h("h2", {}, "Log"), empty, list, older);
}
