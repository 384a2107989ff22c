/** What two common modules do: Midi-QOL to a use, and Tidy 5e Sheets to a sheet. */

import { DELTAS } from "./version.mjs";

const { getProperty, isEmpty, parseHTML } = foundry.utils;

/** Midi-QOL checks targets after the card is posted. It refunds only if the card says that something was consumed. */
export async function useOutOfRange(activity) {
  const { message } = await activity.use({}, { configure: false });
  const consumed = getProperty(message, DELTAS);
  if (!isEmpty(consumed)) await activity.refund(consumed);
  await message.delete();
}

/** Midi-QOL's "roll as" uses a copy of the item that has no id and is not on the sheet. */
export function useAs(item, actor) {
  const copy = new CONFIG.Item.documentClass({ ...item.toObject(), _id: null }, { parent: actor });
  copy.prepareData();
  return copy.use({}, { configure: false });
}

export class TidySheet extends foundry.applications.sheets.ActorSheetV2 {
  _content() {
    return parseHTML(`<div><div class="tidy-tab inventory" data-tab-contents-for="inventory"></div>
      <div class="tidy-tab spellbook active" data-tab-contents-for="spellbook"></div></div>`);
  }
}
