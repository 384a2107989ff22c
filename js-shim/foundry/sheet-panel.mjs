// A caster's pools, statuses and choices, for the top of a sheet's spell list.
/** @import { Choice } from "../core/protocol" */
import { h } from "../core/forms/dom.mjs";
import { poolBar } from "../core/forms/pool-bar.mjs";
import { wireButtons } from "./buttons.mjs";
import { isManaged, visibleStandingOf } from "./casters.mjs";
import { t } from "./foundry.mjs";
import { openDebtsOf } from "./owed.mjs";
import { casterOf } from "./system.mjs";

/** @param {ActorDoc} shape @param {Element | null | undefined} parent */
export function showPanel(shape, parent) {
  parent?.querySelector(".spellbridge-panel")?.remove();
  const actor = casterOf(shape);
  if (!parent || !isManaged(actor)) return;
  const { pools = [], statuses = [], lasting = [], pending = [] } = visibleStandingOf(actor) ?? {};
  const owed = actor.isOwner ? openDebtsOf(actor).length : 0;

  /** An owner can rewrite the standing, and a GM may be the one who presses. @param {Choice} choice */
  const button = ({ label, request }) =>
    actor.isOwner &&
    ["decide", "end_spell"].includes(String(request?.type)) &&
    h("button", { type: "button", "data-sb-request": JSON.stringify(request) }, label);
  /** @param {string} spell @param {string} reason */
  const end = (spell, reason) => button({ label: t(`Panel.${reason}`), request: { type: "end_spell", spell, reason } });

  const panel = h(
    "section",
    { class: "spellbridge-panel" },
    pools.length > 0 && h("div", { class: "sb-form" }, pools.map(poolBar)),
    statuses.map(
      ({ kind, name, text }) => kind !== "lasting" && h("p", {}, h("span", {}, h("b", {}, name), ": ", text)),
    ),
    lasting.map(({ id, kind, name, trigger }) => {
      const label = h("span", {}, name, trigger && h("small", {}, ` ${trigger}`));
      return kind !== "slow" && h("p", {}, label, end(id, "cancel"), game.user.isGM && trigger && end(id, "trigger"));
    }),
    pending.map(({ question, choices }) => h("p", {}, h("span", {}, question), choices.map(button))),
    owed > 0 && h("p", {}, t("Panel.Owed", { count: owed })),
  );
  wireButtons(panel, actor);
  if (panel.childElementCount) parent.prepend(panel);
}
