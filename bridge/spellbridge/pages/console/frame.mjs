/** What is on screen whichever page is open: the tabs, the connections, the blank switch and the banners. */

import { button, fill, h, indicator, named } from "/pages/shared/elements.mjs";
import { counted } from "/pages/shared/format.mjs";
import { banners } from "./banners.mjs";
import { act } from "./parts/act.mjs";
import { store, watch } from "./store.mjs";

/** @typedef {{id: string, label: string, node: HTMLElement, load?: () => unknown}} Page */

const DEMO_NOTE = "This is the demo, and nothing is kept. To set up your own game, start Spellbridge without “demo”.";

export const logo = () => h("img", { src: "/pages/shared/icon.svg", alt: "", width: 32, height: 32 });

/** @param {Page[]} pages @param {string} first The page to open if the address names none. */
export function frame(pages, first) {
  const tabs = pages.map(({ id, label }) => h("a", { href: `#${id}` }, label));
  const indicators = h("div", { class: "indicators" });
  const blank = button("", () => act({ type: "blank", on: !store.blank }));

  watch(["online", "presence", "table"], () => {
    const tabletop = store.online && store.presence.tabletops.length > 0;
    const overlays = store.online ? store.presence.overlays : 0;
    fill(
      indicators,
      indicator(tabletop ? "Tabletop connected" : "No tabletop", tabletop),
      indicator(overlays ? `${counted(overlays, "overlay")} live` : "No overlay", overlays),
    );
    blank.textContent = store.blank ? "Blanked: show overlays" : "Blank overlays";
    blank.className = store.blank ? "warning" : "";
  });

  function route() {
    const open = pages.find(({ id }) => `#${id}` === location.hash) ?? pages.find(({ id }) => id === first);
    pages.forEach((page, at) => {
      page.node.hidden = page !== open;
      tabs[at].ariaCurrent = page === open ? "page" : null;
    });
    document.title = `${open?.label} · Spellbridge`;
    scrollTo(0, 0);
    open?.load?.();
  }
  addEventListener("hashchange", route);
  route();

  const brand = h("h1", {}, logo(), h("span", {}, "Spellbridge", h("small", {}, named(store.name))));
  const header = h("header", {}, brand, h("nav", { "aria-label": "Pages" }, tabs), indicators, blank);
  const nodes = pages.map(({ node }) => node);
  const demoNote = store.demo && h("div", { class: "banner demo-note" }, DEMO_NOTE);
  return [h("div", { class: "top" }, header, banners()), demoNote, h("main", {}, nodes)];
}
