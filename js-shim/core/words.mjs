/** Numbers, names and chances as people read them. */

/** With a real minus sign, since a hyphen is too slight to survive video compression. @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value < 0 ? figure(value) : `+${value}`);

/** @param {string} id */
export const titled = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
