// Loaded only when the cursor does not fit the journal.
/** @import { Entries } from "../../core/protocol" */
import { randomId } from "../../core/connection.mjs";
import { isOfThisWorld } from "../caster-ids.mjs";
import { html, setting, t } from "../foundry.mjs";
import { idFrom, inert, notice, post } from "./chat.mjs";
import { standings } from "./known-casters.mjs";
import { write } from "./writes.mjs";

const MAX_LISTED = 30;

/** The world or the journal was restored. No damage is replayed: the GM is told what is passed over. @param {Entries} page */
export async function skipEntries({ restored, entries, key }) {
  standings.clear();
  const skipped = entries.filter(({ effects, caster }) => effects?.length && caster && isOfThisWorld(caster.id));
  // A new world that joins a table has missed nothing of its own.
  if (!setting("cursor").run && !skipped.length) return;
  const lines = skipped.slice(0, MAX_LISTED).map(({ summary }) => html`<li>${inert(summary)}</li>`);
  const more = html`<ul>${lines}${skipped.length > MAX_LISTED && html`<li>${t("Notice.More")}</li>`}</ul>`;
  const text = t(`Notice.Restored.${restored}`);
  await write(text, () => post(notice(key ? idFrom(key, "skip") : randomId(), text, { more })));
}
