// A window around a form of `core/forms`. Foundry's dialogs drop listeners, and close even when the answer is a refusal.
/** @import { Child } from "../../../core/forms/dom.mjs" */
import { fill, h, whileBusy } from "../../../core/forms/dom.mjs";
import { loadStylesheet } from "../../../core/forms/stylesheet.mjs";
import { keepOnScreen } from "../../dialogs.mjs";
import { MODULE, untyped } from "../../foundry.mjs";

const { ApplicationV2 } = untyped(foundry.applications.api);

loadStylesheet();

/** Each actor has one window of a kind, so that a second click loses nothing that was typed. @type {Map<string, FormWindow>} */
const opened = new Map();

export class FormWindow extends ApplicationV2 {
  #form;
  #problem = h("p", { class: "spellbridge-failed", role: "alert" });
  #closing = new AbortController();
  /** Aborts when the window closes. */
  signal = this.#closing.signal;

  /**
   * @param {{key: string, title: string, width: number, body: Child[], buttons: Child[], submit: () => unknown}} options
   */
  constructor({ key, title, width, body, buttons, submit }) {
    super({ classes: [`${MODULE}-dialog`, `${MODULE}-form`], window: { title }, position: { width } });
    const footer = h("footer", { class: "form-footer" }, buttons);
    this.#form = h("form", {}, h("div", { class: "spellbridge-body sb-form" }, body), this.#problem, footer);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.complain();
      whileBusy(footer, submit);
    });
    // The browser's own bubble soon fades, and does not name the field.
    const nameFault = () => {
      const input = /** @type {HTMLInputElement} */ (this.#form.querySelector("input:invalid"));
      this.complain(`${input.labels?.[0].textContent}: ${input.validationMessage}`);
    };
    this.#form.addEventListener("invalid", nameFault, true);
    opened.set(key, this);
    this.signal.addEventListener("abort", () => opened.delete(key));
  }

  /** Brings that window forward, and says whether there is one. @param {string} key */
  static recall(key) {
    if (opened.get(key)?.rendered) opened.get(key)?.bringToFront();
    return opened.has(key);
  }

  /** @param {string} [problem] */
  complain(problem) {
    fill(this.#problem, problem);
  }

  async _renderHTML() {
    return this.#form;
  }

  /** @param {HTMLElement} form @param {HTMLElement} content */
  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _onFirstRender() {
    keepOnScreen(untyped(this), this.signal);
  }

  _onClose() {
    this.#closing.abort();
  }
}
