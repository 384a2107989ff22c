// The penalty buff, and the checks that no buff reaches.
/** @import { Status } from "../../../core/protocol" */
/** @import { Actor, CheckOptions } from "./types" */
import { PENALTY_ID } from "../../casters.mjs";
import { on } from "../../foundry.mjs";
import { deficitTerm } from "../shared.mjs";
import { buffFields } from "../third-edition/sheet-updates.mjs";

// `attack` covers manoeuvres and `allChecks` initiative. `cl` is left out, since it would weaken the spell itself.
const TARGETS = ["attack", "allSavingThrows", "skills", "allChecks", "concentration"];

/** @param {number} penalty @param {Status} status */
export const buff = (penalty, status) => ({
  type: "buff",
  system: {
    ...buffFields(status),
    subType: "temp",
    changes: TARGETS.map((target, index) => ({
      _id: `sbDebt0${index}`,
      formula: String(penalty),
      operator: "add",
      target,
      type: "untyped",
    })),
  },
});

/** What the buff takes off rolls now. Its changes all hold one figure. @param {Actor} actor */
export function penaltyOn(actor) {
  const item = actor.items.get(PENALTY_ID);
  const change = item?._source.system.changes?.find(({ target }) => target === "allSavingThrows");
  return (item?.system.active && Number(change?.formula)) || 0;
}

/** Caster level and base attack checks get the penalty as they are rolled. */
export function penaliseBareChecks() {
  for (const check of ["Cl", "Bab"]) {
    on(`pf1PreActorRoll${check}`, (/** @type {Actor} */ actor, /** @type {CheckOptions} */ { parts }) => {
      if (penaltyOn(actor)) parts.push(deficitTerm(penaltyOn(actor)));
    });
  }
}
