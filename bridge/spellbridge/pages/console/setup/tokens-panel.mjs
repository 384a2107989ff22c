/** Showing and replacing the table's two tokens. */

import { button, fill, h, hint, panel } from "/pages/shared/elements.mjs";
import { keepToken } from "../daemon.mjs";
import { act } from "../parts/act.mjs";
import { confirmDialog } from "../parts/dialog.mjs";
import { notify } from "../parts/notices.mjs";
import { secretField } from "../parts/secret-field.mjs";
import { setTokens, store, watch } from "../store.mjs";

/** Each token, with all that stops working when it is replaced. */
const TOKENS = /** @type {const} */ ([
  {
    role: "gm",
    label: "GM token",
    renew:
      "Pair Foundry or the Roll20 extension again, and in Roll20 paste the Mod script again. Your other consoles " +
      "must sign in again, and your own scripts need the new token. Invitations keep working.",
  },
  {
    role: "viewer",
    label: "Viewer token",
    renew:
      "Give every OBS source a new overlay file or address from the Stream page; refreshing it cannot help. " +
      "Streamer.bot and Stream Deck need the new feed and state addresses. Designs and invitations are kept.",
  },
]);

/** @param {(typeof TOKENS)[number]} token */
function tokenField({ role, label, renew }) {
  async function replace() {
    const answer = await act({ type: "tokens", replace: role });
    if (!answer) return;
    if (role === "gm") keepToken(answer.gm_token);
    setTokens(answer);
  }
  const warning = `The old one stops working at once. ${renew}`;
  const confirm = button("Replace", () => confirmDialog(`${label}: replace it?`, warning, "Replace", replace));
  return secretField(label, () => store.tokens[role], confirm);
}

export function tokensPanel() {
  const fields = h("div", { class: "stack" });
  let known = { gm: "", viewer: "" };
  // This also notices a token that another console or a command has replaced.
  watch(["tokens"], () => {
    const changed = TOKENS.filter(({ role }) => known[role] !== store.tokens[role]);
    for (const { role, label, renew } of changed) if (known[role]) notify(`${label} replaced. ${renew}`, "plain");
    known = store.tokens;
    if (changed.length) fill(fields, TOKENS.filter(({ role }) => known[role]).map(tokenField));
  });
  const help = "Pairing and the overlay file carry these for you. Replace one if it has been seen on stream.";
  return panel("Tokens", hint(help), fields, hint(`Spellbridge ${store.version}`));
}
