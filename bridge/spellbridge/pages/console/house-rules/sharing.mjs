/** Saving the rules on the page to a file, and loading them from one. */

/** @import { Draft } from "./draft.mjs" */
import { ask } from "../daemon.mjs";
import { button, download, fill, h, hint, panel, row } from "../parts/elements.mjs";
import { notify } from "../parts/notices.mjs";
import { readTextFile } from "../parts/text-file.mjs";

/** @param {Draft} draft @param {() => unknown} onLoad */
export function sharingPanel(draft, onLoad) {
  const problem = h("p", { class: "problem", role: "alert" });
  const picker = h("input", { type: "file", accept: ".toml,.txt", hidden: true, change: pick });

  async function write() {
    const answer = await ask({ type: "write_rules", rules: draft.keys, source: draft.file?.text });
    fill(problem, answer.type === "error" && `No file was saved. ${answer.message}`);
    if (answer.type === "error") return;
    const address = URL.createObjectURL(new Blob([answer.text], { type: "application/toml" }));
    download(address, "house-rules.toml");
    URL.revokeObjectURL(address);
  }

  /** Returns why the file was not loaded, if it was not. @param {File} file */
  async function read(file) {
    const found = await readTextFile(file, "house rules");
    if ("problem" in found) return found.problem;
    const answer = await ask({ type: "read_rules", name: file.name.slice(-200), text: found.text });
    if (answer.type === "error") return answer.message;
    draft.load(file.name, answer);
    await onLoad();
    notify(`${file.name} is loaded. Check what it does, then save the house rules.`);
  }

  async function pick() {
    const file = picker.files?.[0];
    // Otherwise choosing the same file again, after mending it, would not count as a change.
    picker.value = "";
    const fault = file && (await read(file));
    fill(problem, fault && `Nothing was loaded. ${fault}`);
  }

  const load = button("Load from a file", () => picker.click());
  const help = hint("The file has the rules on this page, with your comments and random tables. Notepad can edit it.");
  return panel("Share", help, row(button("Save to a file", write), load, picker), problem);
}
