/** Saving the rules on the page to a file, and loading them from one. */

import { button, fill, h, hint, panel, row } from "/pages/shared/elements.mjs";
/** @import { Draft } from "./draft.mjs" */
import { ask } from "../daemon.mjs";
import { downloadText, fileButton, readTextFile } from "../parts/files.mjs";
import { notify } from "../parts/notices.mjs";

/** @param {Draft} draft @param {() => unknown} onLoad */
export function sharingPanel(draft, onLoad) {
  const problem = h("p", { class: "problem", role: "alert" });

  async function write() {
    const answer = await ask({ type: "write_rules", rules: draft.keys, source: draft.file?.text });
    fill(problem, answer.type === "error" && `No file was saved. ${answer.message}`);
    if (answer.type !== "error") downloadText(answer.text, "house-rules.toml");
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

  const load = fileButton("Load from a file", { accept: ".toml,.txt" }, async ([file]) => {
    const fault = await read(file);
    fill(problem, fault && `Nothing was loaded. ${fault}`);
  });
  const help = hint("The file has the rules on this page, with your comments and random tables. Notepad can edit it.");
  return panel("Share", help, row(button("Save to a file", write), load), problem);
}
