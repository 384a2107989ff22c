/** One use of an item's action, in pf1's eleven steps. Methods are awaited; hooks are not. */

import { cardData } from "./cards.mjs";
import { amount, askBeforeRolling, D20RollPF, post, RollPF } from "./dice.mjs";

export const ERR_REQUIREMENT = { NO_ACTOR_PERM: 1, DISABLED: 2, INSUFFICIENT_QUANTITY: 3, INSUFFICIENT_CHARGES: 4 };

function refuse(code, text) {
  ui.notifications.warn(text);
  return ERR_REQUIREMENT[code];
}

export class ItemAction {
  constructor(data, item) {
    Object.assign(this, data, { id: data._id, item, actor: item.actor });
  }
  get hasAttack() {
    return ["mwak", "rwak", "twak", "msak", "rsak", "mcman", "rcman"].includes(this.actionType);
  }
  get hasDamage() {
    return this.damage?.parts.length > 0;
  }
  get hasSave() {
    return Boolean(this.save?.type);
  }
  getDC() {
    const { spellbook, spellLevel } = this.item;
    const base = spellbook ? 10 + spellLevel + this.actor.system.abilities[spellbook.ability].mod : 0;
    return base + amount(this.save?.dc);
  }
  get hasTemplate() {
    return Boolean(this.measureTemplate?.type);
  }

  async rollAttack({ data, extraParts = [] }) {
    const { abilities, attributes } = this.actor.system;
    const parts = [...extraParts];
    const config = {};
    Hooks.call("pf1PreAttackRoll", this, config, data, {}, parts, []);
    const targets = this.actionType.endsWith("cman") ? ["attack", "cmb"] : ["attack"];
    parts.push(...this.actor._parts(attributes.bab.total + (abilities[this.ability?.attack]?.mod ?? 0), ...targets));
    const roll = await new D20RollPF(["1d20", ...parts].join("+"), data).evaluate();
    Hooks.call("pf1AttackRoll", this, roll, config);
    return roll;
  }

  async rollDamage({ data, extraParts = [] }) {
    const parts = this.damage.parts.map(({ formula }) => ({ base: formula, extra: [...extraParts] }));
    Hooks.call("pf1PreDamageRoll", this, data, parts, []);
    return Promise.all(parts.map(({ base, extra }) => new RollPF([base, ...extra].join("+"), data).evaluate()));
  }
}

export class ActionUse {
  constructor(shared) {
    const { item, action, token } = shared;
    Object.assign(this, { shared, item, action, token, actor: item.actor });
  }

  checkRequirements() {
    if (!this.actor.isOwner) return refuse("NO_ACTOR_PERM", `You do not have permission to control ${this.actor.name}`);
    return this.item.system.disabled ? refuse("DISABLED", "This feature is disabled") : 0;
  }

  getRollData() {
    return { sl: this.item.spellLevel, cl: this.item.casterLevel, chargeCost: 0, chargeCostBonus: 0 };
  }

  /** The dialog writes the chosen levels straight into the roll data. */
  async createAttackDialog() {
    const field = (label, name) => `<label>${label} <input type="number" name="${name}" value="0"></label>`;
    const levels =
      this.item.type === "spell" ? field("Spell level", "sl-offset") + field("Caster level", "cl-offset") : "";
    const form = await askBeforeRolling(this.item.name, "attack_full", this.shared.rollMode, levels);
    if (form && levels) for (const key of ["sl", "cl"]) this.shared.rollData[key] += form[`${key}-offset`];
    return form;
  }

  alterRollData(form = {}) {
    if (form.rollMode) this.shared.rollMode = form.rollMode;
  }

  async prepareChargeCost() {
    const { rollData, cost } = this.shared;
    const own = this.item.isCharged && this.action.uses?.autoDeductChargesCost;
    rollData.chargeCost = cost ?? (own ? amount(own) : this.item.getDefaultChargeCost()) + rollData.chargeCostBonus;
  }

  checkAttackRequirements() {
    const short = this.shared.rollData.chargeCost > Math.max(0, this.item.charges);
    return short ? refuse("INSUFFICIENT_CHARGES", `${this.item.name} has insufficient charges`) : 0;
  }

  /** A dialog takes the place of a click on the canvas. */
  async promptMeasureTemplate() {
    const buttons = [{ action: "place", label: "Place" }];
    const result = await foundry.applications.api.DialogV2.wait({ window: { title: "Place the template" }, buttons });
    return { result: Boolean(result), delete: async () => {} };
  }

  async getTargets() {
    this.shared.targets = [...game.user.targets];
  }

  async generateChatAttacks() {
    const { action, rollData: data, attackBonus, damageBonus, chatAttacks } = this.shared;
    const rollAttack = () => action.rollAttack({ data, extraParts: attackBonus });
    const attack = action.hasAttack ? await rollAttack() : null;
    const critConfirm = attack?.dice[0].total === 20 ? await rollAttack() : null;
    const rolls = action.hasDamage ? await action.rollDamage({ data, extraParts: damageBonus }) : [];
    chatAttacks.push({ attack, critConfirm, damage: { rolls } });
  }

  executeScriptCalls() {
    return this.item.executeScriptCalls(this.shared.scriptData);
  }

  /** The flags are keyed by dotted paths, and the rolls are not in `rolls`. */
  async getMessageData() {
    this.shared.chatData = { ...cardData("action", this.item, this.shared), "flags.core.canPopout": true };
  }

  async postMessage() {
    if (!Hooks.call("pf1PreDisplayActionUse", this) || !this.shared.chatMessage) return;
    this.shared.message = await post(this.shared.chatData, this.shared.rollMode);
  }

  async process({ skipDialog = false } = {}) {
    const { shared } = this;
    let code = await this.checkRequirements();
    if (code > 0) return { err: ERR_REQUIREMENT, code };

    shared.rollData = this.getRollData();
    Hooks.callAll("pf1CreateActionUse", this);

    this.formData = skipDialog ? {} : await this.createAttackDialog();
    if (!this.formData) return undefined;
    await this.alterRollData(this.formData);

    await this.prepareChargeCost();
    code = await this.checkAttackRequirements();
    if (code > 0) return { err: ERR_REQUIREMENT, code };

    if (shared.useMeasureTemplate && canvas.scene && !(await this.promptMeasureTemplate()).result) return undefined;

    await this.getTargets();
    await this.generateChatAttacks();
    if (!Hooks.call("pf1PreActionUse", this)) return undefined;

    await this.executeScriptCalls();
    if (shared.scriptData.reject) return undefined;
    if (shared.rollData.chargeCost !== 0) await this.item.addCharges(-shared.rollData.chargeCost);

    await this.getMessageData();
    await this.postMessage();
    Hooks.callAll("pf1PostActionUse", this, shared.message ?? null);
    return this;
  }
}
