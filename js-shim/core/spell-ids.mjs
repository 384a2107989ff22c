// The daemon knows a spell by an id that comes from its name. Only a tabletop can tell that a spell was renamed, so it
// keeps the id of each row of its sheet.

/**
 * Each row's spell id, by the row's key. A row keeps the id that it has, a new row's id is its name, and new rows of
 * one name are one spell. Rows with different names never share an id.
 * @param {{key: string, name: string}[]} rows Each name in the form that an id has.
 * @param {Record<string, string>} kept The ids that were given earlier.
 */
export function stableSpellIds(rows, kept) {
  // Where two rows want one id, it goes to the older, and among older rows to one that still has that name.
  const rank = (/** @type {typeof rows[0]} */ { key, name }) => (kept[key] === name ? 0 : kept[key] ? 1 : 2);
  /** @type {Record<string, string>} */
  const ids = {};
  const [nameOf, idOf] = [new Map(), new Map()];
  for (const { key, name } of [...rows].sort((a, b) => rank(a) - rank(b))) {
    const isFree = (/** @type {string | undefined} */ id) => id && (nameOf.get(id) ?? name) === name;
    ids[key] = [kept[key], idOf.get(name), name].find(isFree) ?? `${name} ${key}`;
    nameOf.set(ids[key], name);
    idOf.set(name, ids[key]);
  }
  return ids;
}
