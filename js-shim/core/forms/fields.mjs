/**
 * Forms as data. An editor is given a value and makes a control that can be read back; editors nest as the
 * protocol's messages do. A blank control reads as undefined, which leaves the field out.
 */

import { titled } from "../words.mjs";
import { button, fill, h, hint, uniqueId } from "./dom.mjs";

/** @typedef {{node: HTMLElement, read: () => any}} Control */
/** @typedef {(value?: any) => Control} Editor */
/** @typedef {{help?: string, wide?: boolean} & Record<string, unknown>} Extras The rest are the input's attributes. */
/** @typedef {(string | {id: string, name: string})[]} Choices */

/** @param {string} label @param {HTMLElement} input @param {Extras} extras */
function labelled(label, input, { help, wide }) {
  const kind = input.getAttribute("type") ?? input.localName;
  const note = help && h("small", { id: uniqueId() }, help);
  if (note) input.setAttribute("aria-describedby", note.id);
  input.id = uniqueId();
  return h("div", { class: `field ${kind} ${wide ? "wide" : ""}` }, h("label", { for: input.id }, label), input, note);
}

/** @param {string} type @param {(input: HTMLInputElement) => unknown} read */
const typed =
  (type, read) =>
  /** @param {string} label @param {Extras} [extras] @returns {Editor} */
  (label, { help, wide, ...attributes } = {}) =>
  (value) => {
    const start = value == null ? {} : type === "checkbox" ? { checked: value } : { value };
    const input = h("input", { type, autocomplete: "off", dir: type === "text" && "auto", ...attributes, ...start });
    return { node: labelled(label, input, { help, wide }), read: () => read(input) };
  };

export const text = typed("text", (input) => input.value.trim() || undefined);
export const password = typed("password", (input) => input.value.trim());
export const number = typed("number", (input) => (input.value ? input.valueAsNumber : undefined));
export const check = typed("checkbox", (input) => input.checked);
export const moment = typed("datetime-local", (input) => (input.value ? new Date(input.value).getTime() : undefined));

/** Text of several lines. @param {string} label @param {Extras} [extras] @returns {Editor} */
export const lines =
  (label, { help, ...attributes } = {}) =>
  (value) => {
    const input = h("textarea", { spellcheck: "false", ...attributes }, value);
    return { node: labelled(label, input, { help, wide: true }), read: () => input.value.trim() || undefined };
  };

/** @param {Choices} choices */
const options = (choices) => choices.map((one) => (typeof one === "string" ? { id: one, name: titled(one) } : one));

/** @param {string} label @param {Choices} choices @param {Extras} [extras] @returns {Editor} */
export const select =
  (label, choices, extras = {}) =>
  (value) => {
    const all = options(choices);
    // A value that came from a tabletop and is not on the list must survive an edit.
    if (value && !all.some(({ id }) => id === value)) all.push({ id: value, name: titled(value) });
    const input = h(
      "select",
      { autofocus: extras.autofocus, required: extras.required },
      all.map(({ id, name }) => h("option", { value: id, selected: id === value }, name)),
    );
    return { node: labelled(label, input, extras), read: () => input.value || undefined };
  };

/** Any number of `choices`, read as a list. @param {string} label @param {Choices} choices @returns {Editor} */
export const ticks = (label, choices) => (value) => {
  const boxes = options(choices).map(({ id, name }) => ({ id, ...check(name)(value?.includes(id)) }));
  const nodes = boxes.map((box) => box.node);
  return {
    node: h("fieldset", { class: "ticks" }, h("legend", {}, label), nodes),
    read: () => boxes.filter((box) => box.read()).map((box) => box.id),
  };
};

/**
 * An editor for a value that is stored in another shape than it is typed.
 * @param {Editor} editor
 * @param {{show?: (stored: any) => any, store: (typed: any, stored: any) => any}} shape
 * @returns {Editor}
 */
export const shaped =
  (editor, { show = (stored) => stored, store }) =>
  (value) => {
    const { node, read } = editor(value == null ? undefined : show(value));
    return { node, read: () => store(read(), value) };
  };

/** The faces of dice rolled at the table, read as a list. @param {string} label @param {Extras} [extras] */
export const dice = (label, extras) =>
  shaped(
    text(label, {
      wide: true,
      pattern: "[0-9\\s,;+]*",
      title: "Whole numbers, with spaces or commas between them",
      placeholder: "Blank: Spellbridge rolls",
      ...extras,
    }),
    {
      show: (faces) => faces.join(" "),
      store: (/** @type {string | undefined} */ line) => line?.match(/\d+/g)?.map(Number),
    },
  );

/** Names with commas between them. @param {string} label @param {Extras} [extras] */
export const names = (label, extras) =>
  shaped(text(label, extras), {
    show: (stored) => stored.join(", "),
    store: (/** @type {string | undefined} */ line) => line?.split(/\s*,\s*/).filter(Boolean),
  });

/**
 * An object. A key that starts with "..." edits more fields of the same object; fields with no editor are kept.
 * @param {Record<string, Editor>} editors
 * @returns {Editor}
 */
export const group = (editors) => (value) => {
  const controls = Object.entries(editors).map(([key, editor]) => {
    const spread = key.startsWith("...");
    const control = editor(spread ? value : value?.[key]);
    // So that a fault which the daemon names by its path can be found.
    if (!spread) control.node.dataset.key = key;
    return { key, spread, ...control };
  });
  const read = () => {
    const result = { ...value };
    for (const control of controls) {
      const part = control.read();
      if (!control.spread) result[control.key] = part;
      else for (const key in part) if (part[key] !== value?.[key]) result[key] = part[key];
    }
    return result;
  };
  const nodes = controls.map((control) => control.node);
  return { node: h("div", { class: "fields" }, nodes), read };
};

/** An object that is left out when all of it is blank. @param {Editor} editor */
export const unlessBlank = (editor) =>
  shaped(editor, { store: (value) => (Object.values(value).some((part) => part != null) ? value : undefined) });

/** @param {string} label @param {Editor} editor @returns {Editor} */
export const headed = (label, editor) => (value) => {
  const { node, read } = editor(value);
  return { node: h("fieldset", {}, h("legend", {}, label), node), read };
};

/** A short row of numbers. @param {string} label @param {string[]} keys @param {number} [min] @returns {Editor} */
export const numbers = (label, keys, min) => (value) => {
  const each = Object.fromEntries(keys.map((key) => [key, number(titled(key), { min })]));
  const { node, read } = headed(label, unlessBlank(group(each)))(value);
  return { node: h("div", { class: "wide narrow-fields" }, node), read };
};

/**
 * An editor whose fields must agree with each other. The browser will not send a form while a check has a complaint.
 * @param {Editor} editor
 * @param {Record<string, (value: any) => string | false | undefined>} checks By the key of the field to point at.
 * @returns {Editor}
 */
export const validated = (editor, checks) => (stored) => {
  const control = editor(stored);
  function validate() {
    const value = control.read();
    for (const [key, complaint] of Object.entries(checks)) {
      const input = control.node.querySelector(`[data-key="${key}"] > :is(input, select)`);
      /** @type {HTMLInputElement | null} */ (input)?.setCustomValidity(complaint(value) || "");
    }
  }
  control.node.addEventListener("input", validate);
  return control;
};

/**
 * A part of a form that opens on demand.
 * @param {string} label
 * @param {Editor} editor
 * @param {{help?: string, open?: (value: any) => unknown}} [extras]
 * @returns {Editor}
 */
export const folded =
  (label, editor, { help, open } = {}) =>
  (value) => {
    const { node, read } = editor(value);
    const details = h("details", { open: !!open?.(value) }, h("summary", {}, label), help && hint(help), node);
    // The browser cannot point at a fault that is folded away.
    details.addEventListener("invalid", () => details.setAttribute("open", ""), true);
    return { node: details, read };
  };

/** An object that a tick box adds or leaves out. @param {string} label @param {Editor} editor @returns {Editor} */
export const optional = (label, editor) => (value) => {
  const box = check(label, { wide: true })(value != null);
  const inner = editor(value);
  const body = h("fieldset", {}, inner.node);
  const sync = () => {
    body.hidden = body.disabled = !box.read();
  };
  box.node.addEventListener("input", sync);
  sync();
  return { node: h("div", { class: "wide" }, box.node, body), read: () => (box.read() ? inner.read() : undefined) };
};

/** Rows that can be added and removed. @param {string} noun @param {Editor} editor @returns {Editor} */
export const list = (noun, editor) => (values) => {
  /** @type {Set<Control>} */
  const controls = new Set();
  const rows = h("div", { class: "rows" });
  /** @param {unknown} [value] */
  const addRow = (value) => {
    const control = editor(value);
    const remove = () => {
      controls.delete(control);
      item.remove();
      add.focus();
      rows.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const cross = button("×", remove, { class: "cross", "aria-label": `Remove ${noun}` });
    const item = h("div", { class: "item", role: "group", "aria-label": titled(noun) }, control.node, cross);
    controls.add(control);
    rows.append(item);
    return item;
  };
  const add = button(`Add ${noun}`, () => addRow().querySelector("input")?.focus(), { class: "small" });
  for (const value of values ?? []) addRow(value);
  return { node: h("div", { class: "wide" }, rows, add), read: () => [...controls].map((control) => control.read()) };
};

/** Rows of a name and a number, read as an object. @param {string} noun @param {Editor} key @param {Editor} amount */
export const tally = (noun, key, amount) =>
  shaped(list(noun, group({ 0: key, 1: amount })), {
    show: Object.entries,
    store: (/** @type {[string, number][]} */ rows) => Object.fromEntries(rows.map((pair) => [pair[0], pair[1]])),
  });

/** A place in a form whose control is swapped when another answer changes. */
export function slot() {
  const node = h("div", { class: "slot" });
  /** @type {Control | undefined} */
  let current;
  return {
    node,
    read: () => current?.read(),
    /** @param {Control} [control] */
    set(control) {
      current = control;
      fill(node, control?.node);
    },
  };
}
