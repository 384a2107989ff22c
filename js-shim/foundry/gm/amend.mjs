// The GM changes a cast's outcome or its damage. Loaded when first needed.
/** @import { AmendForm } from "../../core/protocol" */
import { submit } from "../casting.mjs";
import { choose, radios } from "../dialogs.mjs";
import { html, t } from "../foundry.mjs";

/** The dialog opens on what stands, and only what she changes is sent. @param {number} entry @param {AmendForm} form */
export async function amend(entry, { title, outcome, outcomes, damage }) {
  const damageField = html`<label>${t("Amend.Damage")}
    <input type="number" name="damage" min="0" max="1000000" step="1" placeholder="${damage}"></label>
    <small>${t("Amend.DamageHint", { damage })}</small>`;
  const content = html`${radios(t("Amend.Outcome"), "outcome", outcomes, outcome)}${damage != null && damageField}`;
  const chosen = await choose(t("Amend.Title", { title }), content, ["amend", "cancel"]);
  const changes = {
    outcome: chosen?.outcome === outcome ? undefined : chosen?.outcome,
    damage: chosen?.damage ? Number(chosen.damage) : undefined,
  };
  if (changes.outcome || changes.damage !== undefined) await submit(undefined, { type: "amend", entry, ...changes });
}
