/** The casters' panels. When they do not all fit they take turns by the page, because shrunken ones cannot be read. */

/** @import { PublicCaster as Caster } from "/js-shim/core/protocol" */
/** @import { Looks } from "./looks.mjs" */
import { conditionsOf, drawCaster } from "./caster-bar.mjs";

const PAGE_MS = 8000;

export class Party {
  /** @type {Map<string, {caster: Caster, panel: HTMLElement}>} */
  #members = new Map();
  /** @type {HTMLElement[][]} */
  #pages = [];
  #page = 0;
  #timer = 0;
  #area;
  #grid;
  #number;
  #looks;

  /** @param {HTMLElement} area @param {Looks} looks */
  constructor(area, looks) {
    this.#looks = looks;
    this.#area = area;
    this.#grid = /** @type {HTMLElement} */ (area.querySelector(".casters"));
    this.#number = /** @type {HTMLElement} */ (area.querySelector(".page-number"));
    addEventListener("resize", () => this.#arrange());
    // OBS adds its custom CSS after the page has loaded, and that may change every size.
    new MutationObserver(() => this.#arrange()).observe(document.head, { childList: true });
  }

  /** @param {Caster[]} casters */
  replace(casters) {
    this.#members = new Map(casters.map((caster) => [caster.id, { caster, panel: this.#draw(caster) }]));
    this.#grid.replaceChildren(...this.#panels());
    this.#arrange();
  }

  /** Shows the caster's new standing, and turns to their page. @param {Caster} caster */
  update(caster) {
    const old = this.#members.get(caster.id);
    const panel = this.#draw(caster, old?.caster);
    this.#members.set(caster.id, { caster, panel });
    if (old) old.panel.replaceWith(panel);
    else this.#grid.append(panel);
    this.#arrange(panel);
  }

  /** @param {string} id */
  remove(id) {
    this.#members.get(id)?.panel.remove();
    this.#members.delete(id);
    this.#arrange();
  }

  /** @param {Caster} caster @param {Caster} [before] */
  #draw(caster, before) {
    const panel = drawCaster(caster, before);
    this.#looks.apply(panel, caster);
    return panel;
  }

  #panels() {
    return [...this.#members.values()].map(({ panel }) => panel);
  }

  /** Lays every panel out, and starts a page at each row that would overflow. @param {HTMLElement} [wanted] */
  #arrange(wanted) {
    const panels = this.#panels();
    const { style } = document.documentElement;
    const casters = [...this.#members.values()].map(({ caster }) => caster);
    // One line of conditions is always allowed for, so that a first condition does not change every size.
    const lines = casters.map((one) => one.pools.length + Math.ceil((conditionsOf(one).length || 1) / 2) * 0.7);
    style.setProperty("--lines", String(Math.max(1, ...lines)));
    style.setProperty("--casters", String(Math.max(panels.length, 1)));
    style.removeProperty("--columns");
    for (const panel of panels) panel.hidden = false;
    // Seven panels look better as four and three than as six and one.
    const rows = new Set(panels.map((panel) => panel.offsetTop)).size;
    if (rows > 1) {
      const columns = String(Math.ceil(panels.length / rows));
      style.setProperty("--casters", columns);
      style.setProperty("--columns", columns);
    }

    this.#pages = [];
    let top = -Infinity;
    for (const panel of panels) {
      const overflows = panel.offsetTop + panel.offsetHeight - top > this.#area.clientHeight;
      if (overflows && panel.offsetTop > top) {
        this.#pages.push([]);
        top = panel.offsetTop;
      }
      this.#pages.at(-1)?.push(panel);
    }
    this.#turnTo(wanted ? this.#pages.findIndex((page) => page.includes(wanted)) : this.#page);
  }

  /** @param {number} page */
  #turnTo(page) {
    const count = this.#pages.length;
    this.#page = page < count ? page : 0;
    for (const [index, panels] of this.#pages.entries()) {
      for (const panel of panels) panel.hidden = index !== this.#page;
    }
    this.#number.hidden = count < 2;
    this.#number.textContent = `${this.#page + 1} / ${count}`;
    clearTimeout(this.#timer);
    if (count > 1) this.#timer = setTimeout(() => this.#turnTo(this.#page + 1), PAGE_MS);
  }
}
