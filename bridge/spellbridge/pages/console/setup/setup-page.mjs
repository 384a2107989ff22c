import { button, fill, h, panel, row } from "/pages/shared/elements.mjs";
import { ask } from "../daemon.mjs";
import { on } from "../store.mjs";
import { checklist } from "./checklist.mjs";
import { chosenTabletop } from "./tabletops.mjs";
import { tokensPanel } from "./tokens-panel.mjs";

/** @param {{name: string, ok: boolean, text: string}} check */
const checkRow = ({ name, ok, text }) =>
  h(
    "li",
    { class: ok ? "ok" : "not-ok" },
    h("span", { class: "mark", role: "img", "aria-label": ok ? "Passed" : "Needs attention" }, ok ? "✓" : "!"),
    h("span", {}, h("b", {}, name), h("small", {}, text)),
  );

export function setupPage() {
  const checks = h("ul", { class: "checks" });

  async function load() {
    const answer = await ask({ type: "checkup", tabletop: chosenTabletop()?.id !== "none" });
    const all = answer.type === "checkup" ? answer.checks : [{ name: "Spellbridge", ok: false, text: answer.message }];
    fill(checks, all.toSorted((a, b) => Number(a.ok) - Number(b.ok)).map(checkRow));
  }

  const side = h(
    "div",
    { class: "stack" },
    panel("Pre-show check", checks, row(button("Check again", load))),
    tokensPanel(),
  );
  const node = h("div", { class: "columns setup" }, checklist(), side);
  for (const topic of /** @type {const} */ (["presence", "table", "online"]))
    on(topic, () => node.offsetParent && load());
  return { node, load };
}
