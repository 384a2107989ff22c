// How both ends name things.

const PREFIX = "roll20:";

/** Names match whatever their case and spacing. @param {unknown} name */
export const folded = (name) => String(name).trim().replace(/\s+/g, " ").toLowerCase();

/** The daemon's id for a Roll20 character or an intent. @param {string} id */
export const daemonIdOf = (id) => PREFIX + id;

/** The reverse, which is "" for a caster or a request from elsewhere, such as the console. @param {string} id */
export const roll20IdOf = (id) => (id.startsWith(PREFIX) ? id.slice(PREFIX.length) : "");
