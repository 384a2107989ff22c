/** Classes, spells and whatever else has activities. */

const { Collection, mergeObject } = foundry.utils;

export class Item5e extends Item {
  prepareDerivedData() {
    const { system } = this;
    const stored = this._source.system;
    if (stored.spellcasting) {
      const leveled = game.system.version.startsWith("5.0") ? "leveled" : "spell";
      system.spellcasting.type = { full: leveled, half: leveled, third: leveled, pact: "pact" }[
        stored.spellcasting.progression
      ];
    }
    if (!stored.activities) return;
    system.properties = new Set(stored.properties);
    system.activities = new Collection();
    for (const [id, data] of Object.entries(stored.activities)) {
      system.activities.set(id, new CONFIG.DND5E.activityTypes[data.type].documentClass(id, data, this));
    }
    if ("sourceItem" in stored) {
      const identifier = stored.sourceItem.replace(/^class:/, "");
      system.classIdentifier = this.actor?.itemTypes.class.some((c) => c.identifier === identifier) ? identifier : "";
    }
  }

  get identifier() {
    return this.system.identifier || this.name.toLowerCase().replaceAll(" ", "-");
  }

  /** A subclass's casting replaces its class's. */
  get spellcasting() {
    const subclass = this.actor.itemTypes.subclass.find(({ system }) => system.classIdentifier === this.identifier);
    return (subclass && subclass.system.spellcasting.progression !== "none" ? subclass : this).system.spellcasting;
  }

  /** Which kind of slot the spell takes by default, if any. */
  get _slotKind() {
    const method = this.system.method ?? this.system.preparation?.mode;
    return { spell: "spell", prepared: "spell", always: "spell", pact: "pact" }[method];
  }

  /** The copy has the same id and the same actor, but is not among that actor's items. */
  clone(changes = {}) {
    const copy = new Item5e(mergeObject(this.toObject(), changes), { parent: this.parent });
    copy.prepareData();
    return copy;
  }

  updateSource(changes) {
    super.updateSource(changes);
    this.prepareData();
  }

  /** With no activity, it only shows its text. */
  use(...configs) {
    const [activity] = this.system.activities;
    return activity ? activity.use(...configs) : ChatMessage.create({ content: '<div class="item-card"></div>' });
  }
}
