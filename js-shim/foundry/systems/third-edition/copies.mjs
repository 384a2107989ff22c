// Neither system lets one use of an item differ from its data, so such a use is made of a changed copy.
/** @import { CommonItem } from "./types" */

/** The copy has the item's id and owner, and is never stored. @template {CommonItem} Item @param {Item} item @param {Fields} changes */
export function unstoredCopy(item, changes) {
  const SameClass = /** @type {new (data: object, context: Fields) => Item} */ (item.constructor);
  const copy = new SameClass(foundry.utils.mergeObject(item.toObject(), changes), { parent: item.actor });
  copy.prepareData();
  return copy;
}
