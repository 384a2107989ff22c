/** The House rules page: pick a preset, change it, see what it would do, and save it. */

import { button, facts, fill, h, hint, panel, row } from "/pages/shared/elements.mjs";
/** @import { RulesPreview } from "/js-shim/core/protocol" */
import { ask } from "../daemon.mjs";
import { confirmDialog } from "../parts/dialog.mjs";
import { notify } from "../parts/notices.mjs";
import { on, refresh, store } from "../store.mjs";
import { Draft } from "./draft.mjs";
import { effects } from "./effects.mjs";
import { presetPicker } from "./preset-picker.mjs";
import { ruleForm } from "./rule-form.mjs";
import { sharingPanel } from "./sharing.mjs";

const TYPING_PAUSE_MS = 250;

const formulaHelp = () =>
  h(
    "details",
    {},
    h("summary", {}, "How to write a formula"),
    hint("Use whole numbers, + and -, * to multiply, // to divide and round down, min(a, b), max(a, b) and these."),
    facts([
      ["level", "The spell's level"],
      ["cost", "What the spell costs"],
      ["caster_level", "The spellbook's caster level"],
      ["mod", "The modifier of its casting ability"],
      ["highest", "Its highest spell level"],
      ["slot_value", "Its slots, each worth its cost"],
      ["maximum", "The size of the pool"],
      ["missing", "The points that she lacks"],
    ]),
  );

export function houseRulesPage() {
  const draft = new Draft();
  const form = ruleForm(draft, edited);
  /** @type {ReturnType<typeof presetPicker> | undefined} */
  let picker;
  /** @type {RulesPreview | undefined} */
  let shown;
  /** Counts edits and requests, so that an answer to an older draft is dropped. */
  let version = 0;
  let timer = 0;

  const presets = h("div", { class: "stack" });
  const fileFault = h("div", { class: "problem file-fault", role: "alert" });
  const problem = h("p", { class: "problem", role: "alert" });
  const [changes, outcome] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const status = h("span", { role: "status" });
  const discard = button("Discard changes", () =>
    confirmDialog("Discard your changes?", "The page goes back to the rules that are saved.", "Discard", startAgain),
  );

  function showStatus() {
    const source = `${draft.file ? `The rules from ${draft.file.name}` : "These rules"} are not saved yet.`;
    const lacking = shown?.preview?.casters.some(({ fault }) => fault) && " Some casters' sheets do not suit them.";
    fill(status, draft.isChanged ? source : "The table plays these rules.", lacking);
    status.className = draft.isChanged || lacking ? "unsaved" : "hint";
    discard.hidden = !draft.isChanged;
    picker?.show();
  }

  function edited() {
    version++;
    showStatus();
    updateSoon();
  }

  function updateSoon() {
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_PAUSE_MS);
  }

  async function update() {
    clearTimeout(timer);
    const asked = ++version;
    const answer = await ask({ type: "preview_rules", ...(draft.base && { rules: draft.keys, base: draft.base }) });
    if (asked !== version) return;
    if (answer.type === "error") return void fill(problem, answer.message);
    shown = answer;
    draft.follow(answer);
    draw(answer);
    return answer;
  }

  /** @param {RulesPreview} answer */
  function draw(answer) {
    if (!picker) {
      picker = presetPicker(answer.presets, draft, { choose, combine });
      fill(presets, picker.nodes);
    }
    fill(problem, form.show(answer));
    showFileFault(answer.file_fault);
    showStatus();
    // The last sound preview stays, dimmed, so that the page does not jump while she types a formula.
    outcome.inert = !answer.preview;
    if (answer.preview) fill(outcome, effects(answer.preview, answer.unlisted ?? 0));
    const lines = /** @type {[string, string][]} */ (answer.changes ?? []);
    fill(changes, lines.length > 0 && [h("h3", {}, "What saving would change"), facts(lines)]);
    changes.hidden = !lines.length;
  }

  /** @param {string | undefined} fault */
  function showFileFault(fault) {
    if (!fault) return void fill(fileFault);
    const heading = h("b", {}, "The table's house-rules file has a fault, so nothing can be cast.");
    const remedy = "Mend it in Notepad and save it. The file and what you have entered here are left as they are.";
    fill(fileFault, heading, h("p", {}, fault), h("p", {}, remedy), row(button("Check again", update)));
  }

  /** @param {string} preset */
  function choose(preset) {
    draft.choose(preset);
    showStatus();
    update();
  }

  /** @param {string[]} also */
  function combine(also) {
    draft.combine(also, shown?.fields ?? []);
    showStatus();
    update();
  }

  function startAgain() {
    draft.clear();
    return update();
  }

  async function save() {
    if ((await update())?.problem || !draft.base) return;
    const sent = draft.keys;
    // Naming the default is what marks the rules as chosen.
    const rules = store.rulesChosen ? sent : { preset: draft.preset, ...sent };
    const answer = await ask({ type: "set_rules", rules, base: draft.base, source: draft.file?.text });
    if (answer.type === "error") return void fill(problem, `Nothing was saved. ${answer.message}`);
    notify("House rules saved.");
    draft.saved(sent);
    await Promise.all([update(), refresh()]);
  }

  const saveButton = button("Save house rules", save, { class: "primary" });
  const editing = h(
    "div",
    { class: "stack" },
    panel("Choose a rule", presets),
    panel("Change it", hint("Leave these as they are to play the rule as it comes."), form.nodes, formulaHelp()),
  );
  const side = panel("What it does", outcome, changes);
  side.classList.add("side");
  const columns = h("div", { class: "columns" }, editing, side, sharingPanel(draft, update));
  const bar = h("div", { class: "save-bar" }, problem, row(saveButton, discard, status));
  const node = h("div", { class: "house-rules sb-form" }, fileFault, columns, bar);

  // Casters spend, other consoles save, and the file may be edited in another window.
  const follow = () => store.online && node.offsetParent && updateSoon();
  for (const topic of /** @type {const} */ (["entry", "loaded"])) on(topic, follow);
  addEventListener("focus", follow);
  return { node, load: update };
}
