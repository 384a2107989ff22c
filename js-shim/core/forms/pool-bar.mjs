/** @import { Pool } from "../protocol" */
import { h } from "./dom.mjs";
import { loadStylesheet } from "./stylesheet.mjs";

/**
 * A pool's name, figures and bar. A negative pool is striped and grows from the other end, so it needs no colour.
 * @param {Pool} pool
 */
export function poolBar({ id, name, text, fill, negative }) {
  loadStylesheet();
  const level = h("i");
  level.style.width = `${100 * (fill ?? 0)}%`;
  return h(
    "div",
    { class: negative ? "sb-pool-bar sb-negative" : "sb-pool-bar", "data-pool": id },
    h("bdi", {}, name),
    h("b", {}, text),
    h("div", { "aria-hidden": "true" }, level),
  );
}
