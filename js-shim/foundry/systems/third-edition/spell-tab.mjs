// What Spellbridge adds to the top of a sheet's Spells tab.
/** @import { CommonItem } from "./types" */
import { isManaged } from "../../casters.mjs";
import { on, t } from "../../foundry.mjs";
import { showPanel } from "../../sheet-panel.mjs";
import { buttonRow } from "./cards.mjs";
import { givenBy } from "./magic-items.mjs";

/**
 * Shows the pool, and a button for each pearl of power and bonded item, since a sheet has none for an item with no action.
 * @template {CommonItem} Item @param {(item: Item) => unknown} useMagic
 */
export function extendSpellTab(useMagic) {
  /** @param {{actor: ActorDoc<object, Item>}} sheet @param {HTMLElement[]} jQuery */
  function onRender({ actor }, jQuery) {
    const tab = jQuery[0].querySelector(".tab.spellbook");
    tab?.querySelector(".spellbridge-held")?.remove();
    const items = actor.isOwner && isManaged(actor) ? actor.items.filter(givenBy) : [];
    const buttons = items.map((item) => ({
      label: t("MagicItem.Use", { item: item.name }),
      onclick: () => useMagic(item),
    }));
    if (buttons.length) tab?.prepend(buttonRow(buttons));
    showPanel(actor, tab);
  }
  on("renderActorSheet", onRender);
}
