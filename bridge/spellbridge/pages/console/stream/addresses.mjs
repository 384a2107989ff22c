import { store } from "../store.mjs";

/** An address that carries the viewer token. @param {string} path @param {Record<string, unknown>} [options] */
export function viewerAddress(path, options = {}) {
  const query = new URLSearchParams({ token: store.tokens.viewer });
  for (const [option, value] of Object.entries(options)) if (`${value ?? ""}`) query.set(option, String(value));
  return `${location.origin}${path}?${query}`;
}
