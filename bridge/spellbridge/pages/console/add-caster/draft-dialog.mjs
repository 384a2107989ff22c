/** A dialog whose input the daemon turns into sheets. They are shown as she types, and saved once none has a problem. */

/** @import { SheetDraft } from "/js-shim/core/protocol" */
/** @import { Child } from "/pages/shared/elements.mjs" */
import { explain } from "/js-shim/core/forms/faults.mjs";
import { facts, fill, h, hint, named } from "/pages/shared/elements.mjs";
import { ask } from "../daemon.mjs";
import { submitDialog } from "../parts/submit-dialog.mjs";
import { on, store } from "../store.mjs";

const TYPING_PAUSE_MS = 150;

/** @typedef {{type: "read_stat_blocks" | "class_sheet" | "add_spells"} & Record<string, unknown>} DraftQuery */

/** @param {SheetDraft} draft @param {Child} [extra] */
export const draftView = ({ sheet, lines, notes, problems }, extra) =>
  h(
    "section",
    { class: "draft", "aria-label": sheet.name },
    h("header", {}, h("h3", {}, named(sheet.name)), extra),
    problems.map((problem) => h("p", { class: "sb-problem" }, problem.replaceAll("`", ""))),
    notes.map((note) => h("p", { class: "sb-warning" }, note)),
    facts(lines),
  );

/**
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.verb
 * @param {Child[]} options.fields
 * @param {string} options.waiting Stands in for the sheets until there is a query.
 * @param {() => unknown} options.read All that she has entered.
 * @param {() => DraftQuery | undefined | Promise<DraftQuery | undefined>} options.query
 * @param {(drafts: SheetDraft[]) => Child[]} options.view
 * @param {(drafts: SheetDraft[], cancel: AbortSignal) => Promise<string | undefined>} options.save Returns why not.
 * @param {Child} [options.footer]
 * @param {Child} [options.aside] A button that leads elsewhere.
 * @param {{label: string, run: () => unknown}} [options.next] A second button, which saves and then runs this.
 */
export function draftDialog({ title, verb, fields, waiting, read, query, view, save, footer, aside, next }) {
  const inputs = h("div", { class: "stack" }, fields);
  const preview = h("div", { class: "drafts", role: "region", "aria-label": "What was understood" }, hint(waiting));
  const problem = h("p", { class: "sb-problem", role: "alert" });
  const saveAndGoOn = next && h("button", {}, next.label);
  const body = [h("div", { class: "drafting" }, inputs, preview)];
  const parts = { body, footer: [problem, footer], aside, secondSubmit: saveAndGoOn };
  const opened = submitDialog({ title, verb, large: true, ...parts, read, onSubmit: send });
  let latest = 0;
  let timer = 0;

  /** Shows and returns the drafts of what is entered now. There are none if she types on meanwhile. */
  async function refresh() {
    clearTimeout(timer);
    const turn = ++latest;
    const request = await query();
    const answer = request && (await ask(request));
    if (turn !== latest) return [];
    if (answer?.type === "error") fill(preview, h("p", { class: "sb-problem" }, explain(inputs, answer.message).words));
    else fill(preview, answer ? view(answer.drafts) : hint(waiting));
    // In a narrow window, or under another caster, a problem would go unseen.
    const unmended = firstProblem();
    if (unmended && !isInSight(unmended.node)) fill(problem, unmended.words);
    return answer?.type === "sheet_drafts" ? answer.drafts : [];
  }

  function firstProblem() {
    const node = preview.querySelector(".sb-problem");
    const whose = preview.children.length > 1 ? `${node?.closest("section")?.ariaLabel}: ` : "";
    return node && { node, words: whose + node.textContent };
  }

  /** @param {Element} node */
  const isInSight = (node) =>
    [preview, preview.closest(".dialog-body")].every(
      (box) => node.getBoundingClientRect().bottom <= (box?.getBoundingClientRect().bottom ?? 0),
    );

  function changed() {
    latest++;
    problem.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  }

  /** @param {SubmitEvent} event */
  async function send({ submitter }) {
    const drafts = await refresh();
    if (!opened.dialog.open) return;
    const unmended = firstProblem();
    if (unmended || !drafts.length) {
      fill(problem, unmended && `Nothing was saved. ${unmended.words}`);
      unmended?.node.scrollIntoView({ block: "nearest" });
      return;
    }
    const refusal = await opened.sending((cancelled) => save(drafts, cancelled));
    if (!opened.dialog.open) return;
    if (refusal) {
      await refresh();
      fill(problem, refusal);
      return;
    }
    opened.dialog.close();
    if (submitter === saveAndGoOn) next?.run();
  }

  inputs.addEventListener("input", changed);
  opened.closed.addEventListener("abort", () => clearTimeout(timer));
  on("online", () => store.online && changed(), opened.closed);
  return { ...opened, refresh };
}
