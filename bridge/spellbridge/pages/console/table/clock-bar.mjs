import { group, number, select } from "/js-shim/core/forms/fields.mjs";
import { button, h } from "/pages/shared/elements.mjs";
import { ROUND_SECONDS } from "/pages/shared/format.mjs";
import { act } from "../parts/act.mjs";
import { requestDialog } from "../parts/request-dialog.mjs";
import { store, tabletopKeepsTime, watch } from "../store.mjs";

export const HOUR_SECONDS = 3600;

/** `from_round` makes the same press in two tabs count once. @param {number} round */
function moveToRound(round) {
  const from = store.clock.round;
  const seconds = from && round ? (round - from) * ROUND_SECONDS : 0;
  return act({ type: "clock", round, seconds, from_round: from });
}

function openPassTime() {
  const form = group({
    amount: number("How long", { required: true, min: 1, max: 9999 }),
    unit: select("Counted in", [
      { id: "60", name: "Minutes" },
      { id: `${HOUR_SECONDS}`, name: "Hours" },
      { id: `${24 * HOUR_SECONDS}`, name: "Days" },
    ]),
    sign: select("Direction", [
      { id: "1", name: "Let it pass" },
      { id: "-1", name: "Take it back" },
    ]),
  })({ amount: 1, unit: `${HOUR_SECONDS}` });
  function request() {
    const { amount, unit, sign } = form.read();
    return { type: "clock", round: 0, seconds: amount * Number(unit) * Number(sign) };
  }
  requestDialog({ title: "Pass time, or take it back", verb: "Move the clock", body: [form.node], request });
}

/** Rounds and hours. While a tabletop keeps the time, there is only the reading. */
export function clockBar() {
  const reading = h("b", { role: "status" });
  const next = button("", () => moveToRound(store.clock.round + 1));
  /** The focus moves on first, since the button that was pressed may hide itself. @param {number} round */
  function leaveFor(round) {
    next.focus();
    return moveToRound(round);
  }
  const previous = button("Round back", () => leaveFor(store.clock.round - 1));
  const end = button("End combat", () => leaveFor(0));
  const pass = button("Pass time", openPassTime);
  watch(["table", "presence"], () => {
    const { round } = store.clock;
    reading.textContent = round ? `Round ${round}` : "";
    next.textContent = round ? "Next round" : "Start combat";
    next.hidden = tabletopKeepsTime();
    previous.hidden = next.hidden || round < 2;
    end.hidden = next.hidden || !round;
    pass.hidden = next.hidden || round > 0;
  });
  return h("div", { class: "clock", role: "group", "aria-label": "Clock" }, reading, previous, next, end, pass);
}
