/** @import { AmendForm } from "/js-shim/core/protocol" */
import { dice, group, number, select } from "/js-shim/core/forms/fields.mjs";
import { requestDialog } from "../parts/request-dialog.mjs";

/** Opens on what stands, and sends only what the GM changes. @param {number} entry @param {AmendForm} standing */
export function openAmend(entry, { title, outcome, outcomes, damage }) {
  const backlash = {
    damage: number("Damage", { min: 0, placeholder: "By the rules" }),
    dice: dice("Dice rolled at the table", { placeholder: "", help: "New dice for the damage, if there are any." }),
  };
  const form = group({ outcome: select("Outcome", outcomes), ...(damage != null && backlash) })({ outcome, damage });
  const damageInput = /** @type {HTMLInputElement | null} */ (form.node.querySelector("[data-key=damage] input"));
  let isDamageTyped = false;

  function changes() {
    const typed = form.read();
    return {
      outcome: typed.outcome === outcome ? undefined : typed.outcome,
      damage: isDamageTyped ? typed.damage : undefined,
      dice: typed.dice,
    };
  }
  const isChanged = () => Object.values(changes()).some((value) => value != null);

  // Until the GM types a damage, a new outcome or new dice decide it, so the old figure must not stay on show.
  form.node.addEventListener("input", ({ target }) => {
    isDamageTyped ||= target === damageInput;
    if (damageInput && !isDamageTyped) damageInput.value = isChanged() ? "" : String(damage);
  });
  requestDialog({
    title: `Amend entry ${entry}. ${title}`,
    verb: "Amend",
    body: [form.node],
    request: () => ({ type: "amend", entry, ...changes() }),
    isReady: isChanged,
  });
}
