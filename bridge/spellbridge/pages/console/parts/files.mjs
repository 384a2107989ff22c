/** Saving and opening the GM's files. */

import { button, h } from "/pages/shared/elements.mjs";

const MAX_BYTES = 1 << 20;

/** Saves a file without a link on the page, whose address a browser would show. @param {string} href @param {string} name */
export const download = (href, name) => h("a", { href, download: name }).click();

/** @param {string} text @param {string} name */
export function downloadText(text, name) {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  download(address, name);
  URL.revokeObjectURL(address);
}

/**
 * @param {string} label
 * @param {{accept: string, multiple?: boolean}} kinds
 * @param {(files: File[]) => unknown} use Gets at least one file.
 */
export function fileButton(label, kinds, use) {
  const picker = h("input", { type: "file", ...kinds });
  picker.addEventListener("change", () => {
    const files = [...(picker.files ?? [])];
    // Otherwise choosing the same file again, after mending it, would not count as a change.
    picker.value = "";
    if (files.length) use(files);
  });
  return button(label, () => picker.click());
}

/**
 * @param {File} file
 * @param {string} contents What it should hold, such as "house rules".
 * @returns {Promise<{text: string} | {problem: string}>}
 */
export async function readTextFile(file, contents) {
  if (file.size > MAX_BYTES) return { problem: `${file.name} is over 1 MB, which is too big for ${contents}.` };
  try {
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()) };
  } catch {
    const remedy = `If it holds ${contents}, save it with the encoding UTF-8.`;
    return { problem: `${file.name} could not be read as UTF-8 text. ${remedy}` };
  }
}
