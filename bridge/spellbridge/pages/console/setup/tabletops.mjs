/** The ways to play. Each brings the steps that connect it; the checklist adds those that all have in common. */

import { folded, group, text } from "/js-shim/core/forms/fields.mjs";
import { button, fill, h, hint, row } from "/pages/shared/elements.mjs";
import { ask } from "../daemon.mjs";
import { copy } from "../parts/secret-field.mjs";
import { store } from "../store.mjs";
import { installExtension, pasteModScript } from "./roll20.mjs";

/**
 * @typedef {object} Step
 * @property {string} title
 * @property {() => unknown} done Asked again after every change.
 * @property {() => HTMLElement[]} body
 * @property {boolean} [provedLater] Only a later step shows that it is done, so the next one opens with it.
 */

/**
 * @typedef {object} Tabletop
 * @property {string} id As the daemon knows it.
 * @property {string} name
 * @property {string} note
 * @property {Step[]} steps
 */

/** Whether the daemon has seen a step work, with the tokens that the table has now. @param {string} step */
export const isTicked = (step) => store.presence.setup?.done.includes(step);

/** The two tabletops ask to pair alike, but only the extension has an origin of this form. @param {boolean} isExtension */
const asksToPair = (isExtension) =>
  store.presence.pairings.some(({ origin }) => origin.startsWith("chrome-extension:") === isExtension);

const roll20Answers = () => store.presence.tabletops.some(({ acting, report }) => acting && report?.mod_ok);

function installFoundryModule() {
  const outcome = h("p", { role: "status" });
  const manifest = `${location.origin}/module.json`;
  const where = folded(
    "Foundry keeps its data in another folder",
    group({ folder: text("Foundry's data folder", { wide: true, help: "The one that holds Data and Config." }) }),
  )();

  async function install() {
    const answer = await ask({ type: "install_module", folder: where.read().folder });
    fill(outcome, answer.message).className = answer.type === "error" ? "problem" : "success";
    if (answer.type === "error") where.node.setAttribute("open", "");
  }

  return [
    row(button("Install into Foundry on this computer", install, { class: "primary" })),
    outcome,
    where.node,
    hint("Or paste the manifest address into Foundry's Install Module window. For a hosted game, upload the zip."),
    row(
      button("Copy manifest address", () => copy(manifest, "Manifest address")),
      h("a", { class: "button", href: "/module.zip", download: true }, "Download the zip"),
    ),
  ];
}

/** @type {Tabletop[]} */
export const TABLETOPS = [
  {
    id: "foundry",
    name: "Foundry VTT",
    note: "Players cast from their own sheets",
    steps: [
      {
        title: "Install the module",
        done: () => isTicked("foundry:installed") || asksToPair(false),
        body: installFoundryModule,
      },
      {
        title: "Pair Foundry",
        done: () => isTicked("foundry:paired"),
        body: () => [
          hint("Open your world as its GM and enable Spellbridge under Manage Modules. Foundry then shows a code."),
          hint("The same code appears at the top of this page. If the two match, approve it."),
        ],
      },
    ],
  },
  {
    id: "roll20",
    name: "Roll20",
    note: "Needs a Pro game, and Chrome or Edge",
    steps: [
      { title: "Paste the Mod script", done: () => isTicked("roll20:mod"), body: pasteModScript, provedLater: true },
      {
        title: "Install the extension",
        done: () => isTicked("roll20:installed") || asksToPair(true),
        body: installExtension,
      },
      {
        title: "Pair the extension",
        done: () => isTicked("roll20:paired"),
        body: () => [
          hint("Click the jigsaw piece in the browser's toolbar, then Spellbridge for Roll20, then Pair."),
          hint("Its code also appears at the top of this page. If the two match, approve it."),
          hint(`If it finds no Spellbridge, give it the address ${location.host}.`),
        ],
      },
      {
        title: "Open the game",
        done: roll20Answers,
        body: () => [
          hint("Launch the game as its GM in that browser, or reload its tab. Keep it open while you play."),
        ],
      },
    ],
  },
  { id: "none", name: "No tabletop", note: "You run every cast from this console", steps: [] },
];

/** The GM's choice or, until she makes one, the first tabletop that connected. */
export const chosenTabletop = () => TABLETOPS.find(({ id }) => id === store.presence.setup?.tabletop);
