/** @import { Preset } from "/js-shim/core/protocol" */
/** @import { Draft } from "./draft.mjs" */
import { h, hint } from "/pages/shared/elements.mjs";

/** @param {HTMLInputElement} input @param {string} name @param {string} text */
const option = (input, name, text) =>
  h("label", { class: "preset" }, input, h("span", {}, h("b", {}, name), h("small", {}, text)));

/**
 * The list of presets, and of those that can be added to one.
 * @param {Preset[]} presets
 * @param {Draft} draft
 * @param {{choose: (preset: string) => void, combine: (also: string[]) => void}} actions
 */
export function presetPicker(presets, draft, { choose, combine }) {
  /** Two additions that set the same key would undo each other, so ticking one unticks the other. @param {Preset} preset @param {boolean} on */
  function tick({ id, keys }, on) {
    const rivals = on ? presets.filter((other) => other.keys.some((key) => keys.includes(key))) : [];
    /** @type {string[]} */
    const others = (draft.keys.also ?? []).filter((/** @type {string} */ other) => other !== id);
    combine([...others.filter((other) => !rivals.some((rival) => rival.id === other)), ...(on ? [id] : [])]);
  }

  const rows = presets.map((preset) => {
    const { id, name, summary, adds } = preset;
    const radio = h("input", { type: "radio", name: "preset", "aria-label": name, change: () => choose(id) });
    const box = h("input", { type: "checkbox", "aria-label": `Add ${name}` });
    box.addEventListener("change", () => tick(preset, box.checked));
    return { preset, radio, box, rule: option(radio, name, summary), addition: option(box, name, adds || summary) };
  });
  const note = hint("Each rule starts from its own values. Go back to the earlier one to get your changes back.");
  /** @param {string} title @param {HTMLElement[]} options */
  const group = (title, options) => h("fieldset", {}, h("legend", {}, title), h("div", { class: "presets" }, options));
  const [rules, additions] = [rows.map(({ rule }) => rule), rows.map(({ addition }) => addition)];

  function show() {
    for (const { preset, radio, box, addition } of rows) {
      radio.checked = preset.id === draft.preset;
      box.checked = Boolean(draft.keys.also?.includes(preset.id));
      addition.hidden = !box.checked && (!preset.adds || radio.checked);
    }
    note.hidden = !Object.entries(draft.setAside).some(
      ([id, keys]) => id !== draft.preset && Object.keys(keys).some((key) => key !== "preset" && !(key in draft.keys)),
    );
  }
  return { nodes: [group("Start from", rules), note, group("Add to it, if you like", additions)], show };
}
