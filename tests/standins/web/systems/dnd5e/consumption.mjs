/** What an activity consumes besides a spell's own slot. A negative cost gives something back. */

const { getProperty } = foundry.utils;

export class Target {
  constructor(data, activity) {
    Object.assign(this, { target: "", value: "1", scaling: {}, ...data, activity });
  }

  resolveLevel({ config }) {
    return Number(this.target) + (this.scaling.mode === "level" ? config.scaling || 0 : 0);
  }

  async resolveCost({ config }) {
    return new Roll(this.value, { scaling: (config.scaling || 0) + 1, item: this.activity.item.system }).evaluateSync();
  }

  /** Adds to `updates`, or returns why it cannot. */
  async consume(config, updates) {
    const { item, actor } = this.activity;
    const { total } = await this.resolveCost({ config });
    if (this.type === "itemUses") {
      const { spent, max } = item.system.uses;
      if (total > max - spent) return "No uses are left.";
      updates.item.push({ _id: item.id, "system.uses.spent": Math.max(0, spent + total) });
      return undefined;
    }
    const slot = `spells.spell${this.resolveLevel({ config })}.value`;
    const path = `system.${this.type === "spellSlots" ? slot : this.target}`;
    if (total > getProperty(actor, path)) return "No slots are left.";
    updates.actor[path] = getProperty(actor, path) - total;
    return undefined;
  }
}

/** Empty if nothing changes. */
export function deltasOf(actor, updates) {
  const between = (document, changes) =>
    Object.entries(changes).map(([keyPath, value]) => ({ keyPath, delta: value - getProperty(document, keyPath) }));
  const items = updates.item.map(({ _id, ...changes }) => [_id, between(actor.items.get(_id), changes)]);
  const own = between(actor, updates.actor);
  return { ...(own.length && { actor: own }), ...(items.length && { item: Object.fromEntries(items) }) };
}

/** A path that the document does not have is passed over. */
export function reversed(document, deltas = []) {
  const values = deltas.map(({ keyPath, delta }) => [keyPath, getProperty(document, keyPath) - delta]);
  return Object.fromEntries(values.filter(([, value]) => !Number.isNaN(value)));
}
