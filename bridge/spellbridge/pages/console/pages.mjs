/** The console's pages, in the order of their tabs. To add one, write a function that makes it and list it here. */

import { houseRulesPage } from "./house-rules/house-rules-page.mjs";
import { playersPage } from "./players/players-page.mjs";
import { recapPage } from "./recap/recap-page.mjs";
import { setupPage } from "./setup/setup-page.mjs";
import { streamPage } from "./stream/stream-page.mjs";
import { tablePage } from "./table/table-page.mjs";

/**
 * @typedef {object} Page
 * @property {string} id Its address is `#id`.
 * @property {string} label
 * @property {() => {node: HTMLElement, load?: () => unknown}} make Called once. `load` runs whenever the page opens.
 */

/** @type {Page[]} */
export const PAGES = [
  { id: "table", label: "Table", make: tablePage },
  { id: "players", label: "Players", make: playersPage },
  { id: "house-rules", label: "House rules", make: houseRulesPage },
  { id: "stream", label: "Stream", make: streamPage },
  { id: "recap", label: "Recap", make: recapPage },
  { id: "setup", label: "Set-up", make: setupPage },
];
