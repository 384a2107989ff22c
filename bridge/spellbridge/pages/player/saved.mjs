/** What the page keeps across a reload. A browser that blocks storage still plays, but remembers nothing. */

/** @param {string} key */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`spellbridge.player.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. Saving undefined forgets the key. @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(`spellbridge.player.${key}`);
    else localStorage.setItem(`spellbridge.player.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
