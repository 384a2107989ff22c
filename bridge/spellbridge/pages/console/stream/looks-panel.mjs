/** A portrait and a colour for each caster. */

import { button, fill, h, hint, named, panel } from "/pages/shared/elements.mjs";
/** @import { CasterLooks, CasterState } from "/js-shim/core/protocol" */
import { ask } from "../daemon.mjs";
import { act } from "../parts/act.mjs";
import { isSame, sortedCasters, watch } from "../store.mjs";
import { settings } from "./settings.mjs";
import { readPicture, uploadButton } from "./uploads.mjs";

/** A colour control cannot be empty, so this stands for no colour. */
const NO_COLOUR = "#808080";

/** @param {CasterState} caster @param {CasterLooks} [looks] */
function note({ shown, alias }, looks) {
  if (!shown) return "Hidden, so viewers get no picture or colour";
  if (alias) return "Under an alias, so viewers get no picture or colour";
  if (looks?.gm.portrait) return "Your picture";
  return looks?.tabletop.portrait ? "The tabletop's picture" : "No picture";
}

/** @param {CasterState} caster @param {CasterLooks} [looks] */
function lookRow(caster, looks) {
  const { id, name } = caster.standing;
  /** @param {{picture?: string, colour?: string}} change */
  const change = (change) => act({ type: "set_look", caster: id, ...change });
  const colour = looks?.gm.colour ?? looks?.tabletop.colour;
  const frame = h("span", { class: "thumbnail" });
  if (colour) frame.style.borderColor = colour;
  if (looks?.gm.portrait || looks?.tabletop.portrait) {
    ask({ type: "portrait", caster: id }).then((answer) => {
      if (answer.type === "portrait" && answer.picture)
        fill(frame, h("img", { src: `data:image/webp;base64,${answer.picture}`, alt: `Portrait of ${name}` }));
    });
  }
  const picker = h("input", { type: "color", value: colour ?? NO_COLOUR, "aria-label": "Colour" });
  picker.addEventListener("change", () => change({ colour: picker.value }));
  const accept = "image/png,image/jpeg,image/webp,image/gif";
  const isOwn = looks?.gm.portrait || looks?.gm.colour;
  return h(
    "li",
    { "aria-label": name },
    frame,
    h("span", { class: "what" }, named(name), h("small", {}, note(caster, looks))),
    picker,
    uploadButton("Choose a picture", { accept, read: readPicture, send: (picture) => change({ picture }) }),
    button("Reset", () => change({ picture: "", colour: "" }), { class: "small", disabled: !isOwn }),
  );
}

export function looksPanel() {
  const list = h("ul", { class: "media-list" });
  const help =
    "Foundry sends each actor's picture by itself. Yours takes its place until you press Reset. " +
    "It may be PNG, JPEG, WebP or GIF, up to 25 MB.";
  const node = panel("Portraits and colours", hint(help), list);
  /** @type {Map<string, {shows: unknown, row: HTMLElement}>} */
  let rows = new Map();

  /** A row is kept while it is right, so that a cast does not close its colour picker. */
  function draw() {
    if (!node.offsetParent) return;
    const before = rows;
    rows = new Map();
    for (const caster of sortedCasters()) {
      const { id, name } = caster.standing;
      const [old, looks] = [before.get(id), settings.looks[id]];
      const shows = [name, caster.shown, caster.alias, looks];
      rows.set(id, old && isSame(old.shows, shows) ? old : { shows, row: lookRow(caster, looks) });
    }
    const wanted = [...rows.values()].map(({ row }) => row);
    if (wanted.length !== list.children.length || wanted.some((row, at) => row !== list.children[at]))
      fill(list, wanted);
  }

  watch(["table", "stream"], draw);
  return { node, draw };
}
