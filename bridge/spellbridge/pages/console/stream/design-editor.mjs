/** Choosing, changing, saving and deleting the table's designs. */

/** @import { Design } from "/js-shim/core/protocol" */
import { select, slot } from "/js-shim/core/forms/fields.mjs";
import { button, fill, h, row, whileBusy } from "/pages/shared/elements.mjs";
import { ask } from "../daemon.mjs";
import { act } from "../parts/act.mjs";
import { confirmDialog } from "../parts/dialog.mjs";
import { isSame, on } from "../store.mjs";
import { designForm } from "./design-form.mjs";
import { settings } from "./settings.mjs";

const FIRST_NAME = "Main overlay";

/** @param {() => void} onChange Called when the draft, or the design that is open, may have changed. */
export function designEditor(onChange) {
  /** @type {string | undefined} The design that is open. A new one has no id yet. */
  let id;
  let fields = designForm({ name: FIRST_NAME });
  /** What the fields said when they were last in step with the daemon. */
  let clean = fields.read();
  /** @type {Design | undefined} */
  let opened;
  /** @type {unknown} */
  let listed;
  let wantsNew = false;
  const picker = slot();
  const holder = h("div", {}, fields.node);
  const problem = h("p", { class: "problem", role: "alert" });
  const status = h("span", { class: "hint", role: "status" });
  const submit = h("button", { class: "primary" }, "Save the design");
  const remove = button("Delete", confirmDeletion, { class: "danger" });
  const another = button("New design", () => leaveFor(undefined));
  const node = h("form", { class: "stack" }, picker.node, holder, problem, row(submit, another, remove, status));
  const isChanged = () => !isSame(fields.read(), clean);

  /** @param {string | undefined} wanted */
  function open(wanted) {
    id = wanted;
    opened = wanted ? settings.designs[wanted] : undefined;
    fields = designForm(opened ?? { name: Object.keys(settings.designs).length ? "" : FIRST_NAME });
    clean = fields.read();
    fill(holder, fields.node);
    fill(problem);
    draw();
  }

  /** @param {string | undefined} wanted */
  function leaveFor(wanted) {
    function leave() {
      wantsNew = !wanted;
      open(wanted);
    }
    if (!isChanged()) return leave();
    listed = undefined;
    draw();
    confirmDialog("Discard your changes?", "This design has changes that are not saved.", "Discard", leave);
  }

  function draw() {
    const saved = Object.entries(settings.designs).map(([id, { name }]) => ({ id, name }));
    const choices = id ? saved : [{ id: "", name: "A new design" }, ...saved];
    if (!isSame(listed, [id, choices])) picker.set(saved.length ? select("Design", choices)(id) : undefined);
    listed = [id, choices];
    remove.hidden = another.hidden = !id;
    status.textContent = id && !isChanged() ? "Saved" : "Not saved yet";
    onChange();
  }

  /** Returns whether the design is now saved as the fields show it. */
  async function save() {
    if (!node.reportValidity()) return false;
    if (id && !isChanged()) return true;
    const [form, design] = [fields, fields.read()];
    const answer = await ask({ type: "save_design", design, replaces: id });
    fill(problem, answer.type === "error" && answer.message);
    if (answer.type === "error" || form !== fields) return false;
    [id, clean, opened, wantsNew] = [answer.design, design, settings.designs[answer.design], false];
    draw();
    return true;
  }

  function confirmDeletion() {
    const design = id;
    async function deleteIt() {
      if (await act({ type: "delete_design", design })) open(Object.keys(settings.designs)[0]);
    }
    confirmDialog(`Delete ${opened?.name}?`, "Every OBS source that uses it goes blank.", "Delete", deleteIt);
  }

  // Another console may change or delete the design. Half-made changes here are kept either way.
  on("stream", () => {
    const [first] = Object.keys(settings.designs);
    const now = id ? settings.designs[id] : undefined;
    if (isChanged() || submit.ariaBusy) id = now && id;
    else if (id ? !isSame(now, opened) : first && !wantsNew) return open(now ? id : first);
    draw();
  });
  on("table", () => fields.offerCasters());
  picker.node.addEventListener("change", () => leaveFor(picker.read()));
  holder.addEventListener("change", draw);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(submit, save);
  });
  remove.hidden = another.hidden = true;

  return {
    node,
    id: () => id,
    /** The fields as they stand, if an overlay could use them. */
    draft: () => (holder.querySelector("[type=number]:invalid") ? undefined : fields.read()),
    save: () => whileBusy(submit, save),
  };
}
