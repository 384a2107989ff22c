const MAX_BYTES = 1 << 20;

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
