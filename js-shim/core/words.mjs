/** Numbers, names and chances as people read them. */

/** With a real minus sign, since a hyphen is too slight to survive video compression. @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value < 0 ? figure(value) : `+${value}`);

/** @param {string} id */
export const titled = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");

/** Rounding never makes a possible thing look impossible or certain. @param {number} chance */
export function percent(chance, decimals = 0) {
  const [hundredths, step] = [chance * 100, 1 / 10 ** decimals];
  if (chance > 0 && hundredths < step) return `<${step}%`;
  if (hundredths > 100 - step && chance < 1 - 1e-9) return `>${100 - step}%`;
  return `${hundredths.toFixed(decimals)}%`;
}
