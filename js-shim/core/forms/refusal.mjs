import { fill, h } from "./dom.mjs";
import { check } from "./fields.mjs";

/**
 * Shows why a request was refused, with a tick box if the GM may overrule it. A tick covers only the refusal that
 * stood beside it, so that it can never hide another.
 * @param {boolean} isGm
 */
export function refusalBox(isGm) {
  const message = h("p", { class: "sb-problem", role: "alert" });
  const waiver = h("div", { class: "slot" });
  /** @type {import("./fields.mjs").Control | undefined} */
  let tick;
  return {
    node: h("div", { class: "sb-refusal" }, message, waiver),
    isWaived: () => Boolean(tick?.read()),

    /** With no arguments, it clears the box. @param {string} [text] @param {boolean} [waivable] */
    show(text = "", waivable = false) {
      if (text === message.textContent) return;
      message.textContent = text;
      tick = waivable && isGm ? check("Wave it through")() : undefined;
      fill(waiver, tick?.node);
    },
  };
}
