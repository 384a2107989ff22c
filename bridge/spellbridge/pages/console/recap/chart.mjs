import { h, named, svg } from "/pages/shared/elements.mjs";
import { figure, timeOfDay } from "/pages/shared/format.mjs";

/** @import { Series } from "/js-shim/core/protocol" */

const [WIDTH, HEIGHT] = [400, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, WIDTH - 8, 10, HEIGHT - 24];
/** Room after the last change, so that the final value shows as a line. */
const TAIL = 10;

/** One pool through the evening, as steps. @param {Series} series @param {number} started @param {number} ended */
export function poolChart({ name, pool, max, points }, started, ended) {
  const values = points.map(([, value]) => value);
  const lowest = values.reduce((a, b) => Math.min(a, b));
  const top = values.reduce((a, b) => Math.max(a, b), Math.max(max, 1));
  const floor = Math.min(lowest, 0);
  /** @param {number} at */
  const x = (at) => LEFT + ((RIGHT - LEFT - TAIL) * Math.max(at - started, 0)) / Math.max(ended - started, 1);
  /** @param {number} value */
  const y = (value) => TOP + ((BOTTOM - TOP) * (top - value)) / (top - floor);
  const steps = `M${LEFT} ${y(values[0])}${points.map(([at, value]) => `H${x(at)}V${y(value)}`).join("")}H${RIGHT}`;
  /** @param {number} value */
  const rule = (value) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${RIGHT}` }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, figure(value)),
  ];
  const story = `${pool}: lowest ${figure(lowest)}, ended on ${figure(values[values.length - 1])} of ${max}`;
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": story },
    floor < 0 && svg("path", { class: "below", d: `M${LEFT} ${y(0)}H${RIGHT}V${BOTTOM}H${LEFT}z` }),
    [top, 0, ...(y(floor) - y(0) > 12 ? [floor] : [])].flatMap(rule),
    svg("path", { class: "area", d: `${steps}V${y(0)}H${LEFT}z` }),
    svg("path", { class: "course", d: steps }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, timeOfDay(started)),
    svg("text", { x: RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, timeOfDay(ended)),
  );
  return h("figure", { class: "panel chart" }, h("figcaption", {}, h("h3", {}, named(name)), story), picture);
}
