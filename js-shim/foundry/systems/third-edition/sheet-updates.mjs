// How an entry's changes to hit points, prepared copies and daily uses are written.
/** @import { Change, Status } from "../../../core/protocol" */
/** @import { Updates } from "../../adapter" */
/** @import { CommonActor, CommonItem, Counter } from "./types" */
import { html } from "../../foundry.mjs";
import { spellId } from "../../spell-ids.mjs";
import { healthUpdate } from "../shared.mjs";
import { countAt, spellsIn } from "./sheet.mjs";

/** The fields of the penalty buff that both systems have. @param {Status} status */
export const buffFields = ({ text, secret }) => ({
  active: true,
  hideFromToken: Boolean(secret),
  description: { value: String(html`<p>${text}</p>`) },
});

/**
 * @template {CommonItem} Item
 * @param {ActorDoc<CommonActor["system"], Item>} actor @param {Change[]} changes
 * @param {{healthPath: string, counterOf: (item: Item) => Counter}} where
 * @returns {Updates}
 */
export function updatesOf(actor, changes, { healthPath, counterOf }) {
  const [value, max, temp] = ["value", "max", "temp"].map((key) => countAt(actor, `${healthPath}.${key}`));
  /** @type {Required<Updates>} */
  const all = { actor: healthUpdate(healthPath, { value, max, temp }, changes), items: [], missing: [] };
  for (let { resource, path: [owner, id, level] = [], amount } of changes) {
    let items = resource === "uses" ? actor.items.filter((item) => item.id === owner) : [];
    if (resource === "prepared") {
      items = spellsIn(actor, String(owner)).filter((it) => spellId(it) === id && it.system.level === Number(level));
      if (!items.length) all.missing.push(String(id));
    }
    // One spell may be several items, and the change is spread over them.
    for (const item of items) {
      const counter = counterOf(item);
      if (!counter) continue;
      const left = countAt(item, counter.left);
      const room = Math.max(0, countAt(item, counter.max) - left);
      const taken = amount < 0 ? Math.max(amount, -left) : Math.min(amount, room);
      amount -= taken;
      if (taken) all.items.push({ _id: item.id, [counter.left]: left + taken });
    }
  }
  return all;
}
