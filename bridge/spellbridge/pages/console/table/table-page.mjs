import { h } from "/pages/shared/elements.mjs";
import { demoPanel } from "../demo.mjs";
import { store } from "../store.mjs";
import { casterGrid } from "./caster-grid.mjs";
import { logPanel } from "./log.mjs";

export function tablePage() {
  const casters = h("div", { class: "stack" }, store.demo && demoPanel(), casterGrid());
  return { node: h("div", { class: "columns table" }, casters, logPanel()) };
}
