/** D35E's items and their charges. */

import { chatMode, post } from "./dice.mjs";
import { ItemUse } from "./use.mjs";

export class Item35E extends Item {
  uses = new ItemUse(this);

  get hasAttack() {
    return ["mwak", "rwak", "msak", "rsak"].includes(this.system.actionType);
  }
  get hasDamage() {
    return this.system.damage?.parts.length > 0;
  }
  get hasTemplate() {
    return Boolean(this.system.measureTemplate?.type);
  }
  /** An `actionType` alone, such as `other` or `spellsave`, makes no action. */
  get hasAction() {
    const { effectNotes, actionType } = this.system;
    return (
      this.hasAttack ||
      this.hasDamage ||
      this.hasTemplate ||
      Boolean(effectNotes) ||
      ["special", "summonWeapon"].includes(actionType)
    );
  }
  get isCharged() {
    return ["day", "week", "charges"].includes(this.system.uses?.per);
  }
  get charges() {
    return this.system.uses.value;
  }
  get chargeCost() {
    return this.system.uses.chargesPerUse || 1;
  }
  addCharges(amount) {
    return this.update({ "system.uses.value": this.charges + amount }, { stopUpdates: true });
  }

  /** An item with changes has its actor's totals worked out again, even if nothing differs. */
  async update(changes, options = {}) {
    const updated = await super.update(changes, options);
    if (this.system.changes?.length && !options.massUpdate) await this.actor?.refresh(options);
    return updated;
  }

  /** The first argument has no default. */
  async use({ ev, skipDialog, replacementId, rollModeOverride }, tempActor = null, skipChargeCheck = false) {
    const options = { ev, skipDialog, replacementId, rollModeOverride };
    return this.uses.use(options, tempActor ?? this.actor, skipChargeCheck);
  }

  roll({ rollMode } = {}) {
    return post(this.actor, "item-card", this.name, { rollMode: rollMode === undefined ? chatMode() : rollMode });
  }
}

export class Spell35E extends Item35E {
  /** The document and the path that a cast is taken from. A cantrip is no exception. */
  get #counter() {
    const { spellbook, level } = this.system;
    const { spontaneous, usePowerPoints } = this.actor.system.attributes.spells.spellbooks[spellbook];
    const book = `system.attributes.spells.spellbooks.${spellbook}`;
    if (usePowerPoints) return [this.actor, `${book}.powerPoints`];
    if (spontaneous && level < 10) return [this.actor, `${book}.spells.spell${level}.value`];
    return [this, "system.preparation.preparedAmount"];
  }
  get charges() {
    return this.system.atWill ? Infinity : foundry.utils.getProperty(...this.#counter) || 0;
  }
  async addCharges(amount) {
    const [document, path] = this.#counter;
    if (!this.system.atWill) await document.update({ [path]: Math.max(0, this.charges + amount) });
  }
}
