/** Actors, their items and their effects. */

import { Document } from "./document.mjs";
import { getProperty, setProperty } from "./utils.mjs";

export const EFFECT_MODES = { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 };

const OPERATIONS = {
  multiply: (current, value) => current * value,
  add: (current, value) => (current == null ? value : current + value),
  subtract: (current, value) => current - value,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_current, value) => value,
};

const isV14 = () => game.release.generation >= 14;

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static get fields() {
    const shared = { name: "", img: null, type: "base", description: "", origin: null, disabled: false };
    const versioned = isV14() ? { system: { changes: [] }, showIcon: 1 } : { system: {}, changes: [] };
    return { ...shared, transfer: true, duration: {}, statuses: [], ...versioned };
  }

  _initialize() {
    super._initialize();
    this.statuses = new Set(this.statuses);
  }

  get active() {
    return !this.disabled;
  }

  get isTemporary() {
    const { seconds, rounds, turns, value } = this.duration;
    return (seconds ?? rounds ?? turns ?? value) > 0 || (!isV14() && this.statuses.size > 0);
  }

  /** Whether a token draws it. */
  get _drawn() {
    return isV14() ? this.showIcon === 2 || (this.showIcon === 1 && this.isTemporary) : this.isTemporary;
  }

  _applyTo(actor) {
    for (const { key, mode, type, value } of isV14() ? this.system.changes : this.changes) {
      const name = isV14() ? type : Object.keys(EFFECT_MODES)[mode ?? EFFECT_MODES.ADD]?.toLowerCase();
      const current = getProperty(actor, key);
      const operand = typeof current === "number" ? Number(value) || 0 : value;
      if (OPERATIONS[name]) setProperty(actor, key, OPERATIONS[name](current, operand));
    }
  }
}

export class Item extends Document {
  static documentName = "Item";
  static fields = { name: "", type: "", img: "icons/svg/item-bag.svg", system: {}, sort: 0 };
  static embedded = { ActiveEffect: "effects" };

  get actor() {
    return this.parent;
  }
  getRollData() {
    return this.system;
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  static fields = {
    name: "",
    type: "",
    img: "icons/svg/mystery-man.svg",
    system: {},
    ownership: { default: 0 },
    prototypeToken: { actorLink: false, bar1: { attribute: null }, bar2: { attribute: null } },
  };
  static embedded = { Item: "items", ActiveEffect: "effects" };

  #sheet = null;

  get sheet() {
    this.#sheet ??= new CONFIG.Actor.sheetClass({ document: this });
    return this.#sheet;
  }
  render() {
    if (this.#sheet?.rendered) this.#sheet.render();
  }

  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }
  get itemTypes() {
    const ofType = (type) => [type, this.items.filter((item) => item.type === type)];
    return Object.fromEntries(Object.keys(game.model.Item).map(ofType));
  }

  *allApplicableEffects() {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter((effect) => effect.transfer);
  }
  get appliedEffects() {
    return [...this.allApplicableEffects()].filter((effect) => effect.active);
  }
  get temporaryEffects() {
    return this.appliedEffects.filter((effect) => effect.isTemporary);
  }

  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
    for (const effect of this.appliedEffects) effect._applyTo(this);
  }

  getRollData() {
    return this.system;
  }

  getDependentTokens({ linked = false } = {}) {
    if (this.isToken) return [this.token];
    const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.contents);
    return tokens.filter((token) => token.actorId === this.id && (token.actorLink || !linked));
  }

  /** A world actor also gets the unlinked tokens that were made from it, unless `linked`. */
  getActiveTokens(linked = false, asDocuments = false) {
    const tokens = this.getDependentTokens({ linked }).filter((token) => token.parent === canvas.scene);
    return asDocuments ? tokens : tokens.map((token) => token.object);
  }

  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    const current = getProperty(this.system, attribute);
    const wanted = isDelta ? (isBar ? current.value : current) + value : value;
    if (!isBar) return this.update({ [`system.${attribute}`]: wanted });
    return this.update({ [`system.${attribute}.value`]: Math.clamp(wanted, 0, current.max) });
  }

  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to Actor#toggleStatusEffect`);
    const present = this.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(statusId));
    if (present.length) {
      if (!active)
        await this.deleteEmbeddedDocuments(
          "ActiveEffect",
          present.map(({ id }) => id),
        );
      return Boolean(active);
    }
    if (active === false) return undefined;
    const data = { showIcon: 2, ...status, name: game.i18n.localize(status.name), statuses: [statusId] };
    if (overlay) data["flags.core.overlay"] = true;
    return ActiveEffect.create(data, { parent: this, keepId: true });
  }
}
