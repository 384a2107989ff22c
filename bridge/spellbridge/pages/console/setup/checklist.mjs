/** Set-up, as a list that ticks itself and opens the first step still to do. */

import { button, fill, h, hint, named, row } from "/pages/shared/elements.mjs";
import { counted, figure } from "/pages/shared/format.mjs";
import { addCasterButtons } from "../add-caster/add-caster-buttons.mjs";
import { act } from "../parts/act.mjs";
import { sortedCasters, store, watch } from "../store.mjs";
import { testAlertButton } from "../stream/test-alert.mjs";
import { chosenTabletop, isTicked, TABLETOPS } from "./tabletops.mjs";

/** @import { Step } from "./tabletops.mjs" */

function tabletopChoice() {
  const buttons = TABLETOPS.map(({ id, name, note }) => {
    const choose = () => act({ type: "choose_tabletop", tabletop: id });
    const choice = button([h("b", {}, name), h("small", {}, note)], choose, { class: "choice" });
    watch(["table", "presence"], () => choice.setAttribute("aria-pressed", String(chosenTabletop()?.id === id)));
    return choice;
  });
  return [row(buttons)];
}

function rulesFault() {
  const problem = h("p", { class: "problem" });
  watch(["presence"], () => fill(problem, store.presence.setup?.rules_fault));
  return problem;
}

function party() {
  const roll = h("ul", { class: "roll" });
  watch(["table"], () => {
    const casters = sortedCasters().map(({ standing }) => standing);
    const members = casters.filter(({ hidden }) => !hidden);
    const lines = members.map(({ name, pools }) => {
      const sizes = pools.map((pool) => `${figure(pool.max)} ${pool.name}`);
      return h("li", {}, named(name), h("span", {}, sizes.join(", ")));
    });
    const others = casters.length - members.length;
    fill(roll, lines, others > 0 && h("li", {}, `and ${counted(others, "NPC")}`));
  });
  return [
    hint("A tabletop sends its casters by itself; otherwise, add them here. Check each pool against its sheet."),
    roll,
    row(addCasterButtons()),
  ];
}

/** @type {Step} */
const FIRST = { title: "Choose where you play", done: chosenTabletop, body: tabletopChoice };

/** @type {Step[]} */
const LAST = [
  {
    title: "Choose the house rules",
    done: () => store.rulesChosen && !store.presence.setup?.rules_fault,
    body: () => [
      hint("Pick the spell-point rule that your table plays, save it, and come back here."),
      rulesFault(),
      row(h("a", { class: "button", href: "#house-rules" }, "Choose a rule")),
    ],
  },
  { title: "Check the party", done: () => store.casters.size, body: party },
  {
    title: "Add the overlay to OBS",
    done: () => store.presence.sources?.some(({ fault }) => !fault),
    body: () => [
      hint("Only if you stream. This step is ticked while an overlay is connected."),
      row(h("a", { class: "button", href: "#stream" }, "Design an overlay")),
    ],
  },
  {
    title: "Send a test alert",
    done: () => isTicked("test_alert"),
    body: () => [hint("Watch OBS: a sample cast appears on every overlay that shows alerts."), row(testAlertButton())],
  },
];

/** @param {Step} step */
function stepItem({ title, body }) {
  const state = h("span", { class: "step-state" });
  const details = h(
    "details",
    {},
    h("summary", {}, h("b", {}, title), state),
    h("div", { class: "step-body sb-form" }, body()),
  );
  return { node: h("li", { "aria-label": title }, details), details, state };
}

export function checklist() {
  const steps = [FIRST, ...TABLETOPS.flatMap((tabletop) => tabletop.steps), ...LAST];
  const items = steps.map((step) => ({ step, ...stepItem(step) }));
  const tally = h("span", { class: "hint" });
  /** @type {Step[]} */
  let current = [];

  watch(["table", "presence"], () => {
    const wanted = store.isCoGm ? LAST : [FIRST, ...(chosenTabletop()?.steps ?? []), ...LAST];
    const toDo = wanted.filter((step) => !step.done());
    const next = toDo.slice(0, toDo[0]?.provedLater ? 2 : 1);
    for (const { step, node, details, state } of items) {
      node.hidden = !wanted.includes(step);
      node.classList.toggle("done", !!step.done());
      state.textContent = step.done() ? "Done" : "";
      // A step that has just been done stays open, since it may have something to say.
      if (next.includes(step) && !current.includes(step)) details.open = true;
    }
    current = next;
    tally.textContent = `${wanted.filter((step) => step.done()).length} of ${wanted.length} done`;
  });

  const nodes = items.map(({ node }) => node);
  const heading = h("div", { class: "toolbar" }, h("h2", {}, "Get ready to play"), tally);
  return h("section", { class: "panel", "aria-label": "Checklist" }, heading, h("ol", { class: "steps" }, nodes));
}
