/** The steps of using an item. No global names this class. */

import { askBeforeRolling, chatMode, d20, post } from "./dice.mjs";

// For the active GM alone, a spiritual weapon is conjured in place of the usual steps.
Hooks.on("D35E.ItemUse.preUseItem", (item, _actor, values) => {
  if (item.system.actionType !== "summonWeapon" || !game.user.isActiveGM) return;
  values.customUse = true;
  item.addCharges(-1);
});

export class ItemUse {
  constructor(item) {
    this.item = item;
  }

  /** For a spell, `skipChargeCheck` is ignored. */
  async use(options, actor, skipChargeCheck) {
    const values = { ...options, customUse: false };
    Hooks.call("D35E.ItemUse.preUseItem", this.item, actor, values);
    if (values.customUse) return undefined;
    if (this.item.type === "spell") return this.#cast(values, actor);
    if (this.item.hasAction) return this.useAttack(values, actor, skipChargeCheck);
    if (this.item.isCharged && !skipChargeCheck) {
      if (this.item.charges < this.item.chargeCost) return ui.notifications.warn("No charges left");
      await this.item.addCharges(-this.item.chargeCost);
    }
    return this.item.roll({ rollMode: values.rollModeOverride });
  }

  /** This item pays, and the replacement, if there is one, is cast. It pays however the rolls end. */
  async #cast({ replacementId, ...options }, actor) {
    const spell = actor.items.get(replacementId) ?? this.item;
    if (!actor.isOwner) return ui.notifications.warn("You do not own this actor");
    if (this.item.charges <= 0) return ui.notifications.warn("No spells left");
    if (spell.hasAction) {
      const { wasRolled, roll } = await new ItemUse(spell).useAttack(options, actor, true);
      if (!wasRolled) return undefined;
      await roll;
      return void (await this.item.addCharges(-1));
    }
    await this.item.addCharges(-1);
    const card = await spell.roll({ rollMode: options.rollModeOverride ?? null });
    await this.#spellFailure(actor);
    return card;
  }

  async #spellFailure(actor) {
    if (this.item.type !== "spell" || !actor.system.attributes.arcaneSpellFailure) return;
    await post(actor, "spell-failure", "Arcane spell failure", { rolls: [await new Roll("1d100").evaluate()] });
  }

  /** The actor's figures are copied before the dialog. Without the dialog, it does not wait for the rolls. */
  async useAttack({ skipDialog, rollModeOverride } = {}, tempActor = null, skipChargeCheck = false) {
    const { item } = this;
    const actor = tempActor ?? item.actor;
    if (item.isCharged && item.charges < item.chargeCost && !skipChargeCheck) {
      return ui.notifications.warn("No charges left");
    }
    const rollData = actor.getRollData();
    const result = { wasRolled: false };
    const roll = (form) => {
      result.wasRolled = true;
      result.roll = this.rollAttack(!form, form, false, actor, rollData, skipChargeCheck);
    };
    if (skipDialog || item.system.actionType === "special") roll(null);
    else
      await askBeforeRolling(item.name, { rollMode: rollModeOverride ?? chatMode(), fields: this.#fields }, roll).then(
        () => result.roll,
      );
    return result;
  }

  get #fields() {
    const template = '<label>Template <input type="checkbox" name="measure-template" checked></label>';
    const augment = '<label>Additional power points <input type="number" name="use" value="0"></label>';
    return (this.item.hasTemplate ? template : "") + (this.item.system.isPower ? augment : "");
  }

  /** A dialog takes the place of a click on the canvas. */
  async #placeTemplate() {
    const buttons = [{ action: "place", label: "Place" }];
    const isPlaced = await foundry.applications.api.DialogV2.wait({ window: { title: "Place the template" }, buttons });
    return Boolean(isPlaced) && Hooks.call("preCreateMeasuredTemplate", {}, {}, {}, game.userId);
  }

  /** Without the dialog the card is public, whatever mode was asked for. */
  async rollAttack(_fullAttack, form, _temporaryItem, actor, rollData, skipChargeCheck) {
    const { item } = this;
    const rolls = [];
    if (item.hasAttack) {
      Hooks.call("D35E.ItemUse.preRollAllAttacks", item, rollData, [{ bonus: 0 }], game.userId);
      const bonuses = (rollData.featAttackBonusList ?? []).map(({ value }) => value);
      const ability = `@abilities.${item.system.actionType.startsWith("r") ? "dex" : "str"}.mod`;
      rolls.push(await d20([ability, ...bonuses, "@attributes.attack.general", "@attributes.bab.total"], rollData));
    }
    for (const [formula] of item.system.damage.parts) rolls.push(await new Roll(formula).evaluate());
    if (form?.querySelector('[name="measure-template"]')?.checked && !(await this.#placeTemplate())) {
      return { rolled: false, rollData };
    }
    if (item.isCharged && !skipChargeCheck) await item.addCharges(-item.chargeCost);
    await this.#spellFailure(actor);
    // With descriptions hidden, a spell that only places a template has no card, and looks like one that was cancelled.
    if (item.hasTemplate && !rolls.length) return { rolled: false, rollData };
    const level = rollData.attributes.spells.spellbooks[item.system.spellbook]?.cl.total;
    const buttons = item.system.sr ? `<button data-action="rollSR" data-spellpen="${level}">Resistance</button>` : "";
    const rollMode = form?.querySelector('[name="rollMode"]').value ?? null;
    await post(actor, "item-card", item.name, { rolls, rollMode, buttons });
    return { rolled: true, rollData };
  }
}
