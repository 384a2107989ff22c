import { folded, password } from "/js-shim/core/forms/fields.mjs";
import { fill, h, hint, row } from "/pages/shared/elements.mjs";
import { keepToken } from "./daemon.mjs";
import { logo } from "./frame.mjs";

/** @import { Child } from "/pages/shared/elements.mjs" */

/** Gives the whole window to one message. @param {string} title @param {...Child} children */
export function showSplash(title, ...children) {
  fill(
    document.body,
    h("main", { class: "splash" }, h("div", { class: "sb-form panel" }, logo(), h("h1", {}, title), children)),
  );
}

/** @param {string} [reason] */
export function showSignedOut(reason) {
  const token = password("GM token", { wide: true })();
  function signIn(/** @type {Event} */ event) {
    event.preventDefault();
    keepToken(token.read());
    location.reload();
  }
  const form = h("form", { class: "stack", submit: signIn }, token.node, row(h("button", {}, "Sign in")));
  const help = "A console that is signed in has the token under Set-up.";
  showSplash(
    "Sign in to Spellbridge",
    reason && h("p", { class: "problem" }, reason),
    h("p", {}, "Start Spellbridge again, as you usually do, even if it is running."),
    hint("That opens this console, signed in."),
    folded("On another device?", () => ({ node: form, read: token.read }), { help })().node,
  );
}
