/** Choosing a day's spells for one spellbook, starting from the list that stands. */

/** @import { Preparing } from "../protocol" */
import { button, h, uniqueId } from "./dom.mjs";
import { refusalBox } from "./refusal.mjs";
import { isSameName } from "./spell-parts.mjs";
import { loadStylesheet } from "./stylesheet.mjs";

/** @typedef {{id?: string, name: string, count: number}} Row */

/** A tick box for a spell, with buttons for its copies. @param {Row} row @param {() => void} onChange */
function spellRow(row, onChange) {
  const tick = h("input", { type: "checkbox", change: () => set(tick.checked ? 1 : 0) });
  const copies = h("output");
  const fewer = button("−", () => set(Math.max(0, row.count - 1)), { "aria-label": `Fewer copies of ${row.name}` });
  const more = button("+", () => set(row.count + 1), { "aria-label": `More copies of ${row.name}` });
  function draw() {
    tick.checked = row.count > 0;
    copies.value = String(row.count);
  }
  /** @param {number} count */
  function set(count) {
    row.count = count;
    draw();
    onChange();
  }
  draw();
  return { row, set, node: h("li", {}, h("label", {}, tick, h("bdi", {}, row.name)), fewer, copies, more) };
}

/** @param {Preparing} book @param {Preparing["slots"][number]} slots @param {() => void} onChange */
function levelSection({ known, prepared }, { level, count: limit }, onChange) {
  const list = h("ul");
  const tally = h("span", { role: "status" });
  /** @type {ReturnType<typeof spellRow>[]} */
  const rows = [];
  const used = () => rows.reduce((sum, { row }) => sum + row.count, 0);
  const fits = () => limit == null || used() <= limit;

  function drawTally() {
    const excess = fits() ? "" : `: ${used() - Number(limit)} too many`;
    tally.textContent = limit == null ? `${used()} prepared` : `${used()} of ${limit}${excess}`;
    tally.className = fits() ? "" : "sb-problem";
  }

  /** @param {Row} row */
  function addRow(row) {
    const added = spellRow(row, () => {
      drawTally();
      onChange();
    });
    rows.push(added);
    list.append(added.node);
    return added;
  }

  const standing = prepared.filter((spell) => spell.level === level);
  const others = known.filter((spell) => spell.level === level && !standing.some(({ id }) => id === spell.id));
  const listed = [...standing, ...others.map((spell) => ({ ...spell, count: 0 }))];
  for (const { id, name, count } of listed.sort((a, b) => a.name.localeCompare(b.name))) addRow({ id, name, count });
  drawTally();

  // A lower spell may fill a higher slot, and a cleric's sheet does not list all that she may prepare.
  const lower = known.filter((spell) => spell.level < level);
  const suggestions = h("datalist", { id: uniqueId() }, ...lower.map(({ name }) => h("option", { value: name })));
  const typed = h("input", {
    type: "text",
    list: suggestions.id,
    placeholder: "Another spell",
    "aria-label": `Another spell for level ${level}`,
    keydown(/** @type {KeyboardEvent} */ event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      addTyped();
    },
  });

  function addTyped() {
    const name = typed.value.trim();
    if (!name) return;
    typed.value = "";
    const spell = known.find((one) => isSameName(one.name, name));
    const found = rows.find(({ row }) => isSameName(row.name, name));
    const { row, set } = found ?? addRow({ id: spell?.id, name: spell?.name ?? name, count: 0 });
    set(row.count + 1);
  }

  const adder = h("div", { class: "sb-prepare-add" }, typed, suggestions, button("Add", addTyped));
  return {
    node: h("fieldset", { "aria-label": `Level ${level}` }, h("legend", {}, `Level ${level}`, tally), list, adder),
    fits,
    addTyped,
    prepared: () => rows.filter(({ row }) => row.count > 0).map(({ row }) => ({ ...row, level })),
  };
}

/**
 * The caller supplies the buttons. It sends `request()` when `isReady()`, and passes an error to `show`.
 * @param {object} options
 * @param {string} options.caster Her id.
 * @param {Preparing} options.book An item of `preparing` in the answer to `castable`.
 * @param {() => void} [options.onChange]
 */
export function prepareForm({ caster, book, onChange = () => {} }) {
  loadStylesheet();
  const problem = refusalBox(false);
  // Spells in a level that has lost its slots are shown, so that they are not dropped unseen.
  const lost = new Set(book.prepared.map(({ level }) => level).filter((at) => !book.slots.some((s) => s.level === at)));
  const slots = [...book.slots, ...[...lost].map((level) => ({ level, count: 0 }))];
  const levels = slots.map((one) => levelSection(book, one, onChange));
  return {
    element: h("div", { class: "sb-form sb-prepare" }, ...levels.map(({ node }) => node), problem.node),
    isReady: () => levels.every(({ fits }) => fits()),
    /** A name that was typed but not yet added counts too. */
    request() {
      for (const { addTyped } of levels) addTyped();
      return { type: "prepare", caster, spellbook: book.spellbook, prepared: levels.flatMap((one) => one.prepared()) };
    },
    /** @param {{message: string}} error */
    show({ message }) {
      problem.show(message);
      problem.node.scrollIntoView({ block: "nearest" });
    },
  };
}
