/** What an invited page keeps across a reload. A browser that blocks storage still works, but remembers nothing. */

/** @param {string} key */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`spellbridge.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was kept. Saving undefined forgets the key. @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(`spellbridge.${key}`);
    else localStorage.setItem(`spellbridge.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * The token of the link that opened the page, now or earlier. It leaves the address once it is stored, so that a
 * shared address or a screenshot does not hold it.
 * @param {"player" | "producer"} role
 * @returns {string | undefined}
 */
export function invitationToken(role) {
  // Opening another link in this tab changes only the part after #, which loads nothing by itself.
  addEventListener("hashchange", () => location.reload());
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (given && save(`${role}.token`, given)) history.replaceState(null, "", location.pathname);
  return given ?? load(`${role}.token`);
}
