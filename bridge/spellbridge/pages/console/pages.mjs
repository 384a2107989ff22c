/** The console's pages, in the order of their tabs. To add one, write a function that makes it and list it here. */

import { houseRulesPage } from "./house-rules/house-rules-page.mjs";
import { playersPage } from "./players/players-page.mjs";
import { recapPage } from "./recap/recap-page.mjs";
import { setupPage } from "./setup/setup-page.mjs";
import { streamPage } from "./stream/stream-page.mjs";
import { tablePage } from "./table/table-page.mjs";

/** A page's address is `#id`, and its `load` runs whenever it opens. @returns {import("./frame.mjs").Page[]} */
export const makePages = () => [
  { id: "table", label: "Table", ...tablePage() },
  { id: "players", label: "Players", ...playersPage() },
  { id: "house-rules", label: "House rules", ...houseRulesPage() },
  { id: "stream", label: "Stream", ...streamPage() },
  { id: "recap", label: "Recap", ...recapPage() },
  { id: "setup", label: "Set-up", ...setupPage() },
];
