/** The plain fields. Each shows the GM's own value if she has one, and otherwise the preset's. */

import { valueAt } from "/js-shim/core/forms/described-fields.mjs";
/** @import { RuleField, RulesPreview } from "/js-shim/core/protocol" */
/** @import { Draft } from "./draft.mjs" */
import { group, list, select, slot, text } from "/js-shim/core/forms/fields.mjs";
import { button, fill, h, hint, uniqueId } from "/pages/shared/elements.mjs";
import { isSame } from "../store.mjs";
import { asShown } from "./draft.mjs";

const thresholdRows = list(
  "condition",
  group({
    condition: select("She is", ["fatigued", "exhausted", "sickened", { id: "exhaustion", name: "At exhaustion 1" }]),
    at_most: text("While her points are at most", { placeholder: "maximum // 2" }),
  }),
);

/** What typed text means in the file. Undefined leaves the key to the preset. @param {RuleField} field @param {string | boolean} typed */
function asStored(field, typed) {
  const plain = typeof typed === "string" ? typed.trim() : typed;
  if (plain === asShown(field, field.default)) return undefined;
  if (typeof plain === "boolean") return plain;
  if (!plain) return field.blank ?? undefined;
  return field.separator ? plain.split(field.separator).flatMap((item) => item.trim() || []) : plain;
}

/** @param {RuleField} field */
function inputFor({ kind, options = [], separator }) {
  if (kind === "flag") return h("input", { type: "checkbox" });
  if (separator === "\n") return h("textarea", { rows: 5, dir: "auto" });
  if (kind !== "choice") return h("input", { type: "text", autocomplete: "off", spellcheck: "false", dir: "auto" });
  const items = options.map(({ value, label }) => h("option", { value }, label));
  return h("select", {}, items);
}

/** @param {RuleField} described @param {Draft} draft @param {() => void} onEdit */
function control(described, draft, onEdit) {
  let field = described;
  const { path, label, kind, help, separator } = field;
  const input = inputFor(field);
  const [note, problem] = [h("small", { id: uniqueId() }, help), h("p", { class: "problem", id: uniqueId() })];
  const reset = button("Reset", () => change(undefined), { class: "reset", "aria-label": `Reset: ${label}` });
  input.id = uniqueId();
  input.setAttribute("aria-describedby", `${problem.id} ${note.id}`);
  const value = () => asShown(field, valueAt(draft.keys, path) ?? field.default);
  const read = () => (input instanceof HTMLInputElement && kind === "flag" ? input.checked : input.value);
  const write = () => Object.assign(input, { [kind === "flag" ? "checked" : "value"]: value() });

  /** @param {unknown} stored */
  function change(stored) {
    draft.set(path, stored);
    onEdit();
  }
  input.addEventListener("input", () => change(asStored(field, read())));
  input.addEventListener("blur", write);
  const classes = `field ${kind === "flag" ? "checkbox wide" : ""} ${separator ? "wide" : ""}`;
  const node = h("div", { class: classes }, h("label", { for: input.id }, label), input, note, reset, problem);

  /** @param {RuleField} now @param {string} fault */
  function show(now, fault) {
    field = now;
    // Text that means the same is left as she typed it, so that the caret stays where it is.
    if (input !== document.activeElement || !isSame(asStored(field, read()), asStored(field, value()))) write();
    const usual = asShown(field, field.default);
    if (kind === "text" && field.blank == null) input.setAttribute("placeholder", String(usual));
    reset.hidden = value() === usual;
    input.ariaInvalid = fault ? "true" : null;
    fill(problem, fault);
  }
  return { node, input, value, show };
}

/** The dotted path that the daemon's complaint names, and the rest of its words. @param {string} problem */
function complaint(problem) {
  const [, key, words] = problem.match(/^`([^`]+)`: (.*)/s) ?? [];
  if (key) {
    const sentence = words[0].toUpperCase() + words.slice(1);
    return { key: key.replaceAll(" > ", "."), words: sentence.replace(/`([^`]*)`/g, "“$1”") };
  }
  const [, before, path] = problem.match(/(.*) - at `\$\.([\w.]+)/s) ?? [];
  return { key: path, words: before?.replace(/Expected `str` of length <= (\d+)/, "Use at most $1 characters.") };
}

/** @param {Draft} draft @param {() => void} onEdit */
function thresholds(draft, onEdit) {
  const rows = slot();
  /** @type {unknown} */
  let usual;
  const read = () => rows.read()?.filter((/** @type {{at_most?: string}} */ row) => row.at_most !== undefined);
  /** @param {any} list */
  const pairs = (list) => list?.map((/** @type {any} */ row) => [row.condition, String(row.at_most)]);
  const current = () => draft.keys.threshold ?? usual;

  function change() {
    if (isSame(pairs(read()), pairs(current()))) return;
    draft.set(["threshold"], isSame(pairs(read()), pairs(usual)) ? undefined : read());
    onEdit();
  }
  const node = h(
    "details",
    { input: change, click: change },
    h("summary", {}, "Conditions when low on points"),
    hint("Only the lowest one that she has reached applies."),
    rows.node,
  );

  /** @param {unknown} ofPreset */
  function show(ofPreset) {
    usual = ofPreset;
    if (!isSame(pairs(read()), pairs(current()))) rows.set(thresholdRows(current()));
  }
  return { node, show };
}

/** @param {Draft} draft @param {() => void} onEdit */
export function ruleForm(draft, onEdit) {
  const lowPoints = thresholds(draft, onEdit);
  const [plain, folded] = [h("div", { class: "stack" }), h("div", {}, lowPoints.node)];
  /** @type {Map<string, ReturnType<typeof control>>} */
  const controls = new Map();
  /** @type {Map<string, {node: HTMLElement, grid: HTMLElement, mark: HTMLElement}>} */
  const sections = new Map();

  /** @param {RuleField} field */
  function sectionOf({ section = "", advanced }) {
    const known = sections.get(section);
    if (known) return known;
    const [grid, mark] = [h("div", { class: "fields" }), h("span", { class: "badge accent" }, "Changed")];
    const node = advanced
      ? h("details", {}, h("summary", {}, section, " ", mark), grid)
      : h("fieldset", {}, h("legend", {}, section), grid);
    (advanced ? folded : plain).append(node);
    sections.set(section, { node, grid, mark });
    return { node, grid, mark };
  }

  /** Returns the problem, with the field's label in place of its key. @param {RulesPreview} answer */
  function show({ fields, thresholds, problem = "" }) {
    const fault = complaint(problem);
    const described = new Map(fields.map((field) => [field.path.join("."), field]));
    for (const [key, field] of described) {
      const one = controls.get(key) ?? control(field, draft, onEdit);
      if (!controls.has(key)) sectionOf(field).grid.append(one.node);
      controls.set(key, one);
      one.show(field, key === fault.key ? fault.words : "");
    }
    for (const [key, { node }] of controls) {
      const needs = Object.entries(described.get(key)?.needs ?? {});
      const applies = needs.every(([other, values]) => values.includes(String(controls.get(other)?.value())));
      node.hidden = !described.has(key) || (!applies && key !== fault.key);
    }
    for (const { node, grid, mark } of sections.values()) {
      node.hidden = !grid.querySelector(".field:not([hidden])");
      mark.hidden = !grid.querySelector(".field:not([hidden]) .reset:not([hidden])");
    }
    lowPoints.show(thresholds);
    const culprit = described.get(fault.key);
    controls.get(fault.key)?.node.closest("details")?.setAttribute("open", "");
    return culprit ? `${culprit.label}: ${fault.words}` : problem;
  }
  return { nodes: [plain, folded], show };
}
