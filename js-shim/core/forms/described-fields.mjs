/** Controls for the fields that the daemon describes. */

/** @import { Field } from "../protocol" */
/** @import { Editor } from "./fields.mjs" */
import { h } from "./dom.mjs";
import { check, dice, folded, number, select, shaped, text } from "./fields.mjs";

/** @typedef {Record<string, any>} Request */

/** A tick box with a longer label than this gets a row of its own. */
const NARROW_LABEL = 16;

/** @param {Field} field @returns {Editor} */
function editorFor({ label, kind, options = [], min, max, help, required, default: usual }) {
  if (kind === "flag") return check(label, { help, wide: label.length > NARROW_LABEL });
  if (kind === "number") return number(label, { help, required, min, max });
  if (kind === "dice") return dice(label, { help });
  if (kind === "text") return text(label, { help, required });
  // A list holds strings, so an option is known by its place and its value keeps its type.
  const choices = (options ?? []).map((option, at) => ({ id: String(at), name: option.label }));
  const hasBlank = options?.some(({ value }) => value == null || value === "");
  if (usual == null && !required && !hasBlank) choices.unshift({ id: "", name: "—" });
  const placeOf = (/** @type {unknown} */ stored) => options?.findIndex(({ value }) => value === stored) ?? -1;
  return shaped(select(label, choices, { help }), {
    show: (stored) => (placeOf(stored) < 0 ? undefined : String(placeOf(stored))),
    store: (at) => (options?.[at]?.value === "" ? undefined : (options?.[at]?.value ?? undefined)),
  });
}

/** @param {Request} request @param {string[]} path */
export const valueAt = (request, path) => path.reduce((part, key) => part?.[key], request);

/** @param {Request} request @param {string[]} path @param {unknown} value @returns {Request} */
const withValue = (request, [key, ...rest], value) => ({
  ...request,
  [key]: rest.length ? withValue(request[key] ?? {}, rest, value) : value,
});

/**
 * @param {Field[]} fields
 * @param {Request} offered The offer's request, whose values the controls start with.
 * @param {Record<string, unknown>} entered Values to start with instead, by their paths joined with dots.
 */
export function describedFields(fields, offered, entered) {
  const controls = fields.map((field) => {
    const key = field.path.join(".");
    const start = valueAt(offered, field.path) ?? field.default ?? (field.kind === "flag" ? false : undefined);
    const make = (/** @type {unknown} */ value) => {
      const control = editorFor(field)(value);
      control.node.dataset.key = key;
      return control;
    };
    return { field, key, start, make, ...make(key in entered ? entered[key] : start) };
  });
  const changed = () => controls.filter(({ read, start }) => read() !== start);
  const grid = (/** @type {typeof controls} */ some) => h("div", { class: "fields" }, ...some.map(({ node }) => node));
  const [required, optional, advanced] = [
    controls.filter(({ field }) => field.required),
    controls.filter(({ field }) => !field.required && !field.advanced),
    controls.filter(({ field }) => !field.required && field.advanced),
  ];
  const open = () => changed().some(({ field }) => field.advanced);
  const fold = folded("More options", () => ({ node: grid(advanced), read() {} }), { open });

  return {
    required: required.length > 0 && grid(required),
    optional: [optional.length > 0 && grid(optional), advanced.length > 0 && fold().node],

    /** Values for fields that this form lacks are handed on, so that a tick on Secret outlasts any other form. */
    entered: () =>
      Object.fromEntries([
        ...Object.entries(entered).filter(([key]) => !controls.some((control) => control.key === key)),
        ...changed().map(({ key, read }) => [key, read()]),
      ]),

    /** The offer's request with what was entered. @param {{dice: boolean}} include */
    request: (include) =>
      controls
        .filter(({ field, read, start }) => field.required || read() !== start)
        .filter(({ field }) => include.dice || field.kind !== "dice")
        .reduce((request, { field, read }) => withValue(request, field.path, read()), offered),

    /** Returns false if no control has that key. @param {string} key @param {unknown} value */
    write(key, value) {
      const control = controls.find((one) => one.key === key);
      if (!control) return false;
      const fresh = control.make(value);
      control.node.replaceWith(fresh.node);
      Object.assign(control, fresh);
      return true;
    },
  };
}
