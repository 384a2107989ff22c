// Descriptions as plain text, for the facts that the systems keep only in prose.

/** @param {string | undefined} markup */
export const plainText = (markup) => (markup ?? "").replace(/<[^>]*>|&nbsp;/g, " ").replace(/\s+/g, " ");
