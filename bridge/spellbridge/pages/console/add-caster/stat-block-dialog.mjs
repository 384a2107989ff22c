/** Adds casters from Pathfinder stat blocks, pasted or in text files. */

/** @import { Sheet, SheetDraft } from "/js-shim/core/protocol" */
import { check, lines } from "/js-shim/core/forms/fields.mjs";
import { badge, button, fill, h, hint, row } from "/pages/shared/elements.mjs";
import { fileButton, readTextFile } from "../parts/files.mjs";
import { openNewSheet } from "../table/sheet-dialog.mjs";
import { draftDialog, draftView } from "./draft-dialog.mjs";
import { newCasters } from "./new-casters.mjs";

export function openStatBlocks() {
  const text = lines("Pathfinder stat blocks", { rows: 12, required: true, autofocus: true })();
  const box = /** @type {HTMLTextAreaElement} */ (text.node.querySelector("textarea"));
  const npc = check("NPCs: hidden from viewers", { wide: true })(true);
  const open = fileButton("Open text files", { accept: ".txt", multiple: true }, append);
  const fileProblem = h("p", { class: "sb-problem", role: "alert" });
  const casters = newCasters();
  /** @type {Set<string>} The drafts that are at the table already, so that saving the rest adds none twice. */
  const added = new Set();

  /** A draft's name, and which of that name it is. @param {SheetDraft} draft @param {SheetDraft[]} drafts */
  function keyOf(draft, drafts) {
    const { name } = draft.sheet;
    return `${drafts.filter(({ sheet }) => sheet.name === name).indexOf(draft)} ${name}`;
  }

  /** @param {SheetDraft} draft @returns {Sheet} */
  const sheetOf = ({ sheet }) => ({ ...sheet, hidden: npc.read() });

  /** @param {Iterable<File>} files */
  async function append(files) {
    fill(fileProblem);
    for (const file of files) {
      const found = await readTextFile(file, "a stat block");
      if ("problem" in found) fileProblem.append(`${found.problem} `);
      else box.value = [box.value.trim(), found.text].filter(Boolean).join("\n\n");
    }
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {SheetDraft} draft @param {number} _ @param {SheetDraft[]} drafts */
  function view(draft, _, drafts) {
    const key = keyOf(draft, drafts);
    if (added.has(key)) return draftView({ ...draft, lines: [], notes: [], problems: [] }, badge("Added"));
    function onAccepted() {
      added.add(key);
      if (drafts.every((one) => added.has(keyOf(one, drafts)))) opened.dialog.close();
      else opened.refresh();
    }
    const edit = () => openNewSheet(sheetOf(draft), { onAccepted, problems: draft.problems });
    return draftView(draft, button("Full sheet", edit, { class: "small" }));
  }

  const opened = draftDialog({
    title: "Add casters from stat blocks",
    verb: "Save",
    fields: [text.node, row(open), fileProblem, npc.node],
    waiting: "Paste one stat block or several, or drop text files here. What was understood then appears here.",
    read: text.read,
    query: () => (text.read() ? { type: "read_stat_blocks", text: text.read() } : undefined),
    view: (drafts) => [drafts.length > 1 && hint(`There are ${drafts.length} stat blocks.`), ...drafts.map(view)],
    footer: casters.node,
    async save(drafts, cancel) {
      const left = drafts.filter((draft) => !added.has(keyOf(draft, drafts)));
      const doubt = casters.doubt(left.map(sheetOf));
      if (doubt) return doubt;
      for (const draft of left) {
        const refusal = await casters.add(sheetOf(draft), cancel);
        if (refusal) return `${draft.sheet.name} was not added. ${refusal}`;
        added.add(keyOf(draft, drafts));
      }
    },
  });
  // A dropped file would otherwise replace the console in its tab.
  opened.dialog.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  opened.dialog.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    append([...event.dataTransfer.files]);
  });
}
