/** @import { Child } from "/js-shim/core/forms/dom.mjs" */
import { h } from "/js-shim/core/forms/dom.mjs";

/** @param {string} classes @param {...Child} parts */
export const box = (classes, ...parts) => h("div", { class: classes }, parts);

/** Words that a user wrote, in whichever direction their script runs. @param {string} classes @param {string} words */
export const written = (classes, words) => h("div", { class: classes, dir: "auto" }, words);
