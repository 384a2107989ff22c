import { check, group, names, select, slot } from "/js-shim/core/forms/fields.mjs";
import { ask } from "../daemon.mjs";
import { fill, h, row, whileBusy } from "../parts/elements.mjs";
import { notify } from "../parts/notices.mjs";
import { refresh, store, watch } from "../store.mjs";

const rulesForm = group({
  keep_prepared: check("Casting keeps the spell prepared", {
    wide: true,
    help:
      "Off: a cast uses up the prepared copy, as in the base game, so a second Fireball is unprepared and costs more. " +
      "On: a prepared spell stays prepared all day, and only mana limits it.",
  }),
  stack_penalties: check("A deficit's two penalties add up", {
    wide: true,
    help: "At a deficit of 3, the spell's own rolls take −5 with this on, and −3 with it off.",
  }),
  hit_points: select("Hit points from classes", ["average", "maximum", "rolled"]),
  foci: names("Metatholm's foci", { wide: true, required: true }),
});

export function houseRules() {
  const fields = slot();
  const problem = h("p", { class: "problem", role: "alert" });
  const submit = h("button", { class: "primary" }, "Save house rules");
  let shown = "";

  watch(["table"], () => {
    // Redrawn only when the rules themselves change, so that a cast does not wipe a half-made choice.
    if (shown === JSON.stringify(store.rules)) return;
    shown = JSON.stringify(store.rules);
    fields.set(rulesForm(store.rules));
  });

  async function save() {
    const answer = await ask({ type: "set_rules", rules: fields.read() });
    fill(problem, answer.type === "error" && answer.message);
    if (answer.type === "error") return;
    notify("House rules saved.");
    await refresh();
  }

  const form = h("form", { class: "stack" }, fields.node, problem, row(submit));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(submit, save);
  });
  return form;
}
