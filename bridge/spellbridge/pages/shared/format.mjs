/** Numbers, times and ids as people read them. */
export * from "/js-shim/core/words.mjs";

export const ROUND_SECONDS = 6;
export const NOT_ANSWERING = "Spellbridge is not answering. This page reconnects by itself.";

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} ms */
export const timeOfDay = (ms) => new Date(ms).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });

/** The two largest units of a length of time. @param {number} seconds */
export function duration(seconds) {
  const parts = Object.entries({
    d: seconds / 86400,
    h: (seconds % 86400) / 3600,
    min: (seconds % 3600) / 60,
    s: seconds % 60,
  }).filter(([, amount]) => amount >= 1);
  const words = parts.slice(0, 2).map(([unit, amount]) => `${Math.floor(amount)} ${unit}`);
  return words.join(" ") || "0 s";
}
