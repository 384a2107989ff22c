/** The two downloads that Roll20 needs. */

import { button, h, hint, row } from "/pages/shared/elements.mjs";
import { act } from "../parts/act.mjs";
import { downloadText } from "../parts/files.mjs";
import { copy } from "../parts/secret-field.mjs";

/** The script holds a key, so it comes over the signed-in socket and is never shown. @param {(text: string) => unknown} use */
async function withScript(use) {
  const answer = await act({ type: "roll20_script" });
  if (answer) await use(answer.text);
}

/** As plain text, because Windows runs a .js file that is double-clicked. @param {string} text */
const save = (text) => downloadText(text, "spellbridge-mod.txt");

export const pasteModScript = () => [
  hint("Mods need a Pro game: whoever created it must have a Roll20 Pro account."),
  hint("On the game's page in Roll20, open Settings, then Mod (API) Scripts, then New Script. Paste, and save."),
  row(
    button("Copy the Mod script", () => withScript((text) => copy(text, "Mod script")), { class: "primary" }),
    button("Download it", () => withScript(save)),
  ),
  hint("It holds your table's key, so keep it off stream."),
  hint("Go on to the next step now. This one is ticked once the game is open and the script answers."),
];

export const installExtension = () => [
  row(h("a", { class: "button", href: "/spellbridge-roll20.zip", download: true }, "Download the extension")),
  hint("Unzip it into a folder that you will keep. Open chrome://extensions (in Edge, edge://extensions)."),
  hint("Switch on Developer mode, press Load unpacked and choose that folder. Players install nothing."),
];
