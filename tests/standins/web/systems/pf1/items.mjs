/** pf1's items: spells, buffs, classes and the rest. */

import { ActionUse, ItemAction } from "./action-use.mjs";
import { cardData } from "./cards.mjs";
import { amount, currentRollMode, post } from "./dice.mjs";

export class ItemPF extends Item {
  prepareDerivedData() {
    const { system } = this;
    this.actions = new foundry.utils.Collection((system.actions ?? []).map((a) => [a._id, new ItemAction(a, this)]));
    if (system.uses?.per) system.uses.max = amount(system.uses.maxFormula);
    if (system.tag === "") system.tag = this.name.toLowerCase().replace(/\W+(.?)/g, (_gap, next) => next.toUpperCase());
  }

  get subType() {
    return this.system.subType;
  }
  get isActive() {
    return !this.system.disabled;
  }
  get hasAction() {
    return this.system.actions?.length > 0;
  }
  get defaultAction() {
    return this.actions.contents[0];
  }
  get hasAttack() {
    return this.actions.some((action) => action.hasAttack);
  }
  get isCharged() {
    return Boolean(this.system.uses?.per);
  }
  get charges() {
    return this.isCharged ? (this.system.uses.value ?? 0) : Infinity;
  }
  get maxCharges() {
    return this.isCharged ? this.system.uses.max : Infinity;
  }
  /** What a night's rest changes, if anything. */
  get _recharged() {
    return this.system.uses?.per === "day" && this.charges !== this.maxCharges && { uses: { value: this.maxCharges } };
  }

  getDefaultChargeCost() {
    return this.isCharged ? amount(this.system.uses.autoDeductChargesCost || "1") : 0;
  }
  async addCharges(value) {
    return this.update({ "system.uses.value": this.charges + value });
  }

  /** A script rejects the use by setting `shared.reject`. */
  async executeScriptCalls(shared) {
    for (const { value } of this.system.scriptCalls ?? []) new Function("shared", value)(shared);
  }

  async displayCard({ rollMode, ...changes } = {}) {
    const chatData = foundry.utils.mergeObject(cardData("item", this), changes);
    return Hooks.call("pf1DisplayCard", this, { chatData }) ? post(chatData, rollMode) : undefined;
  }

  async use({ actionId = "", cost = null, skipDialog = pf1.skipConfirmPrompt, chatMessage = true, ...rest } = {}) {
    if (cost !== null && !Number.isSafeInteger(cost)) throw new Error(`Invalid value for cost override: ${cost}`);
    const shared = { cost, skipDialog, chatMessage, event: rest.ev ?? null, useOptions: rest.options ?? {} };
    Object.assign(shared, { rollData: {}, attackBonus: [], damageBonus: [], chatAttacks: [], scriptData: {} });
    shared.rollMode = rest.rollMode || currentRollMode();
    const token = rest.token || (this.actor.token ?? this.actor.getActiveTokens(true, true)[0]);
    const fix = (key, value) => Object.defineProperty(shared, key, { value, enumerable: true });
    fix("item", this);
    fix("token", token);
    if (!this.hasAction) return this.#useWithoutAction(shared);
    const chosen =
      actionId || (this.actions.size > 1 && !skipDialog ? await this.#pickAction() : this.defaultAction.id);
    if (!chosen) return null;
    fix("action", this.actions.get(chosen, { strict: true }));
    shared.useMeasureTemplate = shared.action.hasTemplate;
    return new ActionUse(shared).process({ skipDialog });
  }

  #pickAction() {
    const buttons = this.actions.map(({ id, name }, index) => ({
      action: `action${index}`,
      label: name,
      callback: () => id,
    }));
    return foundry.applications.api.DialogV2.wait({ window: { title: this.name }, buttons });
  }

  /** No dialog, no ActionUse and none of its hooks. */
  async #useWithoutAction(shared) {
    await this.executeScriptCalls(shared);
    if (shared.reject) return shared;
    if (this.isCharged) {
      const cost = shared.cost ?? this.getDefaultChargeCost();
      if (this.charges < cost) return void ui.notifications.warn(`${this.name} has insufficient charges`);
      await this.addCharges(-cost);
    }
    if (shared.chatMessage) shared.message = await this.displayCard({ rollMode: shared.rollMode });
    return shared;
  }
}

export class ItemSpellPF extends ItemPF {
  get spellbook() {
    return this.actor?.system.attributes.spells.spellbooks[this.system.spellbook];
  }
  get spellLevel() {
    return this.system.level + (this.system.slOffset || 0);
  }
  get casterLevel() {
    return this.spellbook ? this.spellbook.cl.total + (this.system.clOffset || 0) : null;
  }
  get isDomain() {
    return this.system.domain;
  }
  get isCharged() {
    return !this.system.atWill;
  }
  get charges() {
    return this.#uses("value");
  }
  get maxCharges() {
    return this.#uses("max");
  }
  get _recharged() {
    const { value, max } = this.system.preparation;
    return this.spellbook?.spellPreparationMode === "prepared" && value !== max && { preparation: { value: max } };
  }

  useSpellPoints() {
    return this.spellbook?.spellPoints.useSystem ?? false;
  }

  #uses(key) {
    const { atWill, preparation, level } = this.system;
    if (atWill) return Infinity;
    if (this.useSpellPoints()) return this.spellbook.spellPoints[key];
    if (!this.spellbook?.spontaneous) return preparation[key];
    return preparation.value > 0 ? this.spellbook.spells[`spell${level}`][key] || 0 : 0;
  }

  async addCharges(value) {
    const { atWill, level, spellbook, preparation } = this.system;
    const book = this.spellbook;
    if (atWill || !book) return undefined;
    const path = `system.attributes.spells.spellbooks.${spellbook}`;
    if (this.useSpellPoints()) return this.actor.update({ [`${path}.spellPoints.value`]: this.charges + value });
    if (!book.spontaneous) return this.update({ "system.preparation.value": Math.max(0, preparation.value + value) });
    const left = Math.max(0, book.spells[`spell${level}`].value + value);
    return this.actor.update({ [`${path}.spells.spell${level}.value`]: left });
  }

  /** Copies left never exceed copies prepared: whichever was not given gives way. */
  async _preUpdate(changes) {
    const given = changes.system?.preparation;
    if (!given) return;
    const { value, max } = { ...this.system.preparation, ...given };
    if (value > max) Object.assign(given, given.max === undefined ? { max: value } : { value: max });
    for (const key of ["value", "max"]) if (given[key] < 0) given[key] = 0;
  }
}

export class ItemBuffPF extends ItemPF {
  get isActive() {
    return this.system.active;
  }
  get effect() {
    return this.effects.find((effect) => effect.isTracker);
  }
  setActive(active) {
    return this.update({ "system.active": active });
  }

  _onCreate(_data, _options, userId) {
    if (this.isActive) this.#toggled(userId);
  }
  _onUpdate(changes, _options, userId) {
    if (changes.system?.active !== undefined) this.#toggled(userId);
  }

  /** Every tab of the user who toggled it writes the tracker, and nobody waits for that. A later rename misses it. */
  async #toggled(userId) {
    Hooks.callAll("pf1ToggleActorBuff", this.actor, this, this.isActive);
    if (userId !== game.userId) return;
    await null;
    const tracker = { name: this.name, img: this.img, type: "buff", origin: this.uuid, "flags.pf1.tracker": true };
    if (!this.isActive) this.effect?.delete();
    else if (this.effect) this.effect.update(tracker);
    else ActiveEffect.create(tracker, { parent: this });
  }
}

export class ItemClassPF extends ItemPF {
  async _preUpdate(changes, options) {
    if (changes.system?.level !== undefined) options.pf1 = { oldLevel: this.system.level };
  }
  _onUpdate(changes, options, userId) {
    if (userId !== game.userId || changes.system?.level === undefined) return;
    Hooks.callAll("pf1ClassLevelChange", this.actor, this, options.pf1.oldLevel, this.system.level);
  }
}

export class ActiveEffectPF extends ActiveEffect {
  get isTracker() {
    return this.getFlag("pf1", "tracker") === true;
  }
  get isTemporary() {
    if (this.getFlag("pf1", "show") === false) return false;
    if (!this.isTracker) return super.isTemporary;
    return !this.parent.system.hideFromToken && !game.settings.get("pf1", "hideTokenConditions");
  }
  _onDelete(_options, userId) {
    if (this.isTracker && userId === game.userId && this.parent.isActive) this.parent.setActive(false);
  }
}
