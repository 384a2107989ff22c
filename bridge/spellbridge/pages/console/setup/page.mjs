import { keepToken } from "../daemon.mjs";
import { act } from "../parts/act.mjs";
import { confirmDialog } from "../parts/dialog.mjs";
import { button, fill, h, hint, panel, row } from "../parts/elements.mjs";
import { notify } from "../parts/notices.mjs";
import { secretField } from "../parts/secret-field.mjs";
import { on, setTokens, store } from "../store.mjs";
import { checklist } from "./checklist.mjs";
import { chosenTabletop } from "./tabletops.mjs";

/** @param {{name: string, ok: boolean, text: string}} check */
const checkRow = ({ name, ok, text }) =>
  h(
    "li",
    { class: ok ? "ok" : "not-ok" },
    h("span", { class: "mark", role: "img", "aria-label": ok ? "Passed" : "Needs attention" }, ok ? "✓" : "!"),
    h("span", {}, h("b", {}, name), h("small", {}, text)),
  );

/** @param {"gm" | "viewer"} role @param {string} label @param {string} warning */
function tokenField(role, label, warning) {
  async function replace() {
    const answer = await act({ type: "tokens", replace: role });
    if (!answer) return;
    if (role === "gm") keepToken(answer.gm_token);
    setTokens(answer);
    notify(`${label} replaced.`);
  }
  const confirm = button("Replace", () => confirmDialog(`${label}: replace it?`, warning, "Replace", replace));
  return secretField(label, () => store.tokens[role], confirm);
}

export function setupPage() {
  const checks = h("ul", { class: "checks" });

  async function load() {
    const answer = await act({ type: "checkup", tabletop: chosenTabletop()?.id !== "none" });
    /** @type {Parameters<typeof checkRow>[0][]} */
    const all = answer?.checks ?? [];
    fill(checks, all.toSorted((a, b) => Number(a.ok) - Number(b.ok)).map(checkRow));
  }

  const side = h(
    "div",
    { class: "stack" },
    panel("Pre-show check", checks, row(button("Check again", load))),
    panel(
      "Tokens",
      hint("Pairing and the overlay file carry these for you. Replace one if it has been seen on stream."),
      !store.isCoGm &&
        tokenField("gm", "GM token", "Your tabletop must pair again, and other consoles must sign in again."),
      tokenField("viewer", "Viewer token", "Every overlay goes blank until you give OBS a new file or address."),
      hint(`Spellbridge ${store.version}`),
    ),
  );
  const node = h("div", { class: "columns setup" }, checklist(), side);
  for (const topic of /** @type {const} */ (["presence", "table"]))
    on(topic, () => store.online && node.offsetParent && load());
  return { node, load };
}
