import { button, h, hint } from "/pages/shared/elements.mjs";
import { addCasterButtons } from "../add-caster/add-caster-buttons.mjs";
import { openByClass } from "../add-caster/class-dialog.mjs";
import { on, sortedCasters, store } from "../store.mjs";
import { casterCard } from "./caster-card.mjs";
import { clockBar } from "./clock-bar.mjs";
import { restParty } from "./rest-dialog.mjs";

/** Every caster's card, under a search box and the clock. */
export function casterGrid() {
  /** @type {Map<string, ReturnType<typeof casterCard>>} */
  const cards = new Map();
  const grid = h("div", { class: "casters" });
  const search = h("input", {
    type: "search",
    placeholder: "Find a caster",
    title: "Shortcut: /",
    "aria-label": "Find a caster",
  });
  const rest = button("Rest party", restParty);
  const noMatch = hint("No caster has that name.");
  const empty = h(
    "div",
    { class: "empty" },
    h("h2", {}, "No casters yet"),
    hint("Your tabletop's casters appear here once it is paired. At a physical table, add them yourself."),
    button("Add the first caster", openByClass, { class: "primary" }),
  );
  let arranging = false;

  const matches = () => {
    const wanted = search.value.trim().toLowerCase();
    return sortedCasters().filter(({ standing }) => standing.name.toLowerCase().includes(wanted));
  };

  function arrange() {
    arranging = false;
    const nodes = matches().flatMap(({ standing }) => cards.get(standing.id)?.node ?? []);
    const wanted = new Set(nodes);
    for (const { node } of cards.values()) if (!wanted.has(node)) node.remove();
    // Moving a card takes the focus from it, so those already in place stay put.
    nodes.forEach((node, at) => {
      if (grid.children[at] !== node) grid.insertBefore(node, grid.children[at] ?? null);
    });
    empty.hidden = cards.size > 0;
    rest.hidden = !empty.hidden;
    noMatch.hidden = !empty.hidden || nodes.length > 0;
  }

  /** @param {string} id */
  function update(id) {
    const caster = store.casters.get(id);
    const card = cards.get(id);
    if (!caster) {
      card?.node.remove();
      cards.delete(id);
    } else if (card) card.update(caster);
    else cards.set(id, casterCard(caster));
    if (!arranging) queueMicrotask(arrange);
    arranging = true;
  }

  on("caster", update);
  for (const id of store.casters.keys()) update(id);
  arrange();
  search.addEventListener("input", arrange);
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    cards.get(matches()[0]?.standing.id)?.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || !search.offsetParent || document.querySelector("input:focus, dialog")) return;
    event.preventDefault();
    search.focus();
    search.select();
  });

  const tools = h(
    "div",
    { class: "toolbar caster-tools" },
    h("div", { class: "sb-form" }, search),
    addCasterButtons(),
    rest,
    clockBar(),
  );
  return h("section", { "aria-label": "Casters" }, tools, empty, noMatch, grid);
}
