import { check, group, lines } from "/js-shim/core/forms/fields.mjs";

const EXAMPLE = "Cantrips: light, daze\n1st: magic missile x2, shield\nor one a line: Fireball 3";

/** The fields `spells` and `prepared`. The second is shown only for a caster who prepares. @param {boolean} [focus] */
export function spellListFields(focus) {
  const control = group({
    spells: lines("Spells", { rows: 4, placeholder: EXAMPLE, autofocus: focus }),
    prepared: check("She has these prepared", { wide: true }),
  })({ prepared: true });
  const tick = /** @type {HTMLElement} */ (control.node.querySelector('[data-key="prepared"]'));
  return { ...control, setPrepares: (/** @type {boolean} */ prepares) => tick.toggleAttribute("hidden", !prepares) };
}
