// Makes dnd5e's casting dialog speak of mana, and offer to continue a spell that is still running.
/** @import { Activity, Usage } from "./dnd5e" */
import { isManaged, standingOf } from "../../casters.mjs";
import { choose, radios } from "../../dialogs.mjs";
import { html, MODULE, t } from "../../foundry.mjs";
import { continuable, continued } from "./continuing.mjs";
import { casterOf } from "./shapes.mjs";
import { isOwnSpell } from "./spellbooks.mjs";
import { isLimitedUse, setConsumption, slotLevel, tickedTargets } from "./usage.mjs";

/** The uses in which she has been offered the choice. @type {WeakSet<Usage>} */
const offered = new WeakSet();

/** Slots that are left mean nothing now, but the dialog counts them and bars an empty level. @param {Activity} activity @param {Usage} usage @param {HTMLElement} element */
function offerLevels({ actor }, usage, element) {
  const options = [...(element.querySelector('select[name="spell.slot"]')?.querySelectorAll("option") ?? [])];
  for (const option of options.filter(({ value }) => slotLevel(value))) {
    option.disabled = false;
    option.text = t("Dnd5e.Level", { level: slotLevel(option.value) });
    if (option.value === usage.spell?.slot) option.selected = true;
  }
  const label = element.querySelector('[name="consume.spellSlot"]')?.closest(".form-group")?.querySelector("label");
  if (label && options.some(({ selected, value }) => selected && slotLevel(value))) {
    const pool = standingOf(actor)?.pools?.find(({ id }) => id === "mana")?.name;
    label.textContent = pool ? t("Dnd5e.Spend", { pool: pool.toLowerCase() }) : t("Dnd5e.Pay");
  }
}

/** The choice only sets dnd5e's own boxes, so that unticking the slot means the same. @param {Activity} activity @param {Usage} usage @param {HTMLElement} element */
function offerToContinue(activity, usage, element) {
  element.querySelector(`.${MODULE}-running`)?.remove();
  /** @param {string} name @returns {HTMLInputElement | null} */
  const box = (name) => element.querySelector(`[name="consume.${name}"]`);
  const slotBox = box("spellSlot");
  const earlier = continuable(activity, usage);
  if (!earlier || !slotBox) return;
  offered.add(usage);

  const options = [
    { id: "recast", name: t("Dnd5e.Recast") },
    { id: "continue", name: t("Dnd5e.Continue", earlier) },
  ];
  const chosen = continued(activity, usage) ? "continue" : "recast";
  const choice = Object.assign(document.createElement("div"), { className: `${MODULE}-running` });
  choice.innerHTML = String(
    earlier.unplayed
      ? html`<p class="note info">${t("Dnd5e.Unplayed", earlier)}</p>`
      : radios(t("Dnd5e.Running", { name: activity.item.name }), `${MODULE}.running`, options, chosen),
  );
  for (const label of choice.querySelectorAll("label"))
    label.style.cssText = "display: flex; align-items: center; gap: 0.5em";
  // This runs before the change reaches the form, which then reads its fields and draws itself again.
  choice.addEventListener("change", ({ target }) => {
    slotBox.checked = /** @type {HTMLInputElement} */ (target).value === "recast";
    for (const [index, each] of activity.consumption.targets.entries()) {
      const useBox = isLimitedUse(each) && !slotBox.checked && box(`resources.${index}`);
      if (useBox) useBox.checked = false;
    }
  });
  slotBox.closest("form")?.prepend(choice);
}

/** @param {{activity: Activity, config: Usage}} dialog @param {HTMLElement} element */
export function onRenderUsageDialog({ activity, config }, element) {
  if (!isOwnSpell(activity.item) || config.cause || !isManaged(casterOf(activity.actor))) return;
  offerLevels(activity, config, element);
  offerToContinue(activity, config, element);
}

/**
 * Asks where dnd5e's dialog was skipped, by a key or by a module. Resolves with false if she cancels.
 * @param {Activity} activity @param {Usage} usage
 */
export async function askIfContinuing(activity, usage) {
  const earlier = continuable(activity, usage);
  if (!earlier || offered.has(usage) || !activity.consumption.spellSlot || continued(activity, usage)) return true;
  offered.add(usage);
  const question = html`<p>${t("Dnd5e.Running", { name: activity.item.name })}</p>`;
  const chosen = await choose(activity.item.name, question, ["recast", "continue", "cancel"]);
  if (chosen?.action === "continue") {
    const resources = tickedTargets(activity, usage).filter(
      (index) => !isLimitedUse(activity.consumption.targets[index]),
    );
    setConsumption(usage, { spellSlot: false, resources });
  }
  return Boolean(chosen);
}
