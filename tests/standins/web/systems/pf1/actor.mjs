/** A pf1 actor. Totals are derived, never stored, and include every active buff. */

import { amount, d20Roll } from "./dice.mjs";
import { ABILITIES, BOOKS, LEVELS, SAVES } from "./model.mjs";
import { prepareBook } from "./spellbooks.mjs";

const { isEmpty, setProperty } = foundry.utils;
const sum = (list, value) => list.reduce((total, entry) => total + value(entry), 0);
const ATTACK_RATES = { low: 0.5, med: 0.75, high: 1 };

const CONDITION_CHANGES = {
  fatigued: { str: -2, dex: -2 },
  exhausted: { str: -6, dex: -6 },
  sickened: { attack: -2, allSavingThrows: -2, skills: -2, allChecks: -2 },
};
/** Giving one of these removes the other. Nothing else keeps their changes from adding up. */
const LETHARGY = ["fatigued", "exhausted"];

export class ActorPF extends Actor {
  /** Two changes with one `_id` on an item count as one. */
  get changes() {
    const active = this.items.filter((item) => item.isActive);
    const own = (item) =>
      new Map((item.system.changes ?? []).map((c) => [c._id, { ...c, flavor: item.name }])).values();
    const ofCondition = (flavor) =>
      Object.entries(CONDITION_CHANGES[flavor] ?? {}).map(([target, formula]) => ({ target, formula, flavor }));
    return [...active.flatMap((item) => [...own(item)]), ...[...this.statuses].flatMap(ofCondition)];
  }

  _bonus(...targets) {
    return sum(this.changes, (change) => (targets.includes(change.target) ? amount(change.formula) : 0));
  }

  /** Rolls are built from the changes, so an effect on a total never reaches them. */
  _parts(base, ...targets) {
    const changes = this.changes.filter((change) => targets.includes(change.target));
    return [
      `${base}[Base]`,
      ...changes.map(({ formula, flavor }) => `${amount(formula)}[${flavor.replace(/[[\]]/g, "")}]`),
    ];
  }

  get spellFailure() {
    return sum(this.itemTypes.equipment, ({ system }) => (system.equipped ? system.spellFailure : 0));
  }

  prepareDerivedData() {
    const { abilities, attributes, skills } = this.system;
    const classes = this.itemTypes.class.map(({ id, name, system }) => ({ _id: id, name, ...system }));
    this.classes = Object.fromEntries(classes.map((entry) => [entry.tag, entry]));
    for (const key of ABILITIES) {
      const ability = abilities[key];
      ability.total = ability.value === null ? null : ability.value - ability.drain + this._bonus(key);
      ability.mod = ability.total === null ? 0 : Math.floor(ability.total / 2) - 5 - Math.floor(ability.damage / 2);
    }
    attributes.hd = { total: sum(classes, ({ level }) => level) };
    attributes.bab = { total: sum(classes, ({ level, bab }) => Math.floor(level * ATTACK_RATES[bab])) };
    attributes.acp = { total: sum(this.itemTypes.equipment, ({ system }) => (system.equipped ? system.armor.acp : 0)) };
    attributes.cmb = { total: attributes.bab.total + abilities.str.mod + this._bonus("cmb", "attack") };
    attributes.init = { total: abilities.dex.mod + this._bonus("init", "allChecks") };
    const { hp, vigor } = attributes;
    hp.max = hp.base + sum(classes, (entry) => entry.hp + entry.level * abilities.con.mod) + this._bonus("mhp");
    vigor.max = sum(classes, (entry) => entry.hp);
    for (const health of [hp, vigor]) health.value = health.max + health.offset;
    for (const key of Object.keys(SAVES)) {
      const save = attributes.savingThrows[key];
      const fromClass = ({ level, savingThrows }) =>
        Math.floor(savingThrows[key]?.value === "high" ? 2 + level / 2 : level / 3);
      save.total =
        save.base + sum(classes, fromClass) + abilities[save.ability].mod + this._bonus(key, "allSavingThrows");
    }
    for (const [key, skill] of Object.entries(skills)) {
      skill.mod = skill.rank + abilities[skill.ability].mod + this._bonus("skills", `skill.${key}`);
    }
    this.system.conditions = Object.fromEntries(CONFIG.statusEffects.map(({ id }) => [id, this.statuses.has(id)]));
    this.system.resources = {};
    for (const { type, isCharged, system, id } of this.items) {
      if (type === "spell" || !isCharged) continue;
      this.system.resources[system.tag] = { _id: id, value: system.uses.value ?? 0, max: system.uses.max };
    }
    // The hook comes before the spellbooks are worked out.
    Hooks.callAll("pf1PrepareDerivedActorData", this);
    for (const id of BOOKS) prepareBook(this, id);
  }

  /** Hit points are stored as an offset from the maximum. */
  async _preUpdate(changes) {
    for (const key of ["hp", "vigor"]) {
      const health = changes.system?.attributes?.[key];
      if (health?.value === undefined) continue;
      health.offset ??= health.value - this.system.attributes[key].max;
      delete health.value;
    }
  }

  async applyDamage(damage) {
    if (!damage || !Number.isFinite(damage)) return undefined;
    if (!this.isOwner) return void ui.notifications.warn(`You do not have permission to control ${this.name}`);
    const { value, max, temp } = this.system.attributes.hp;
    const absorbed = Math.clamp(damage, 0, temp || 0);
    const hp = { temp: (temp || 0) - absorbed, value: Math.min(max, value - damage + absorbed) };
    return this.update({ "system.attributes.hp": hp });
  }

  getConditionImmunities() {
    return new Set(this.system.traits?.ci);
  }

  /** An object in place of `true` is data for the effect. It gets past immunities, and removes no other condition. */
  async setConditions(given) {
    const raised = LETHARGY.some((id) => given[id] === true);
    const wanted = { ...(raised && { fatigued: false, exhausted: false }), ...given };
    for (const [id, value] of Object.entries(wanted)) {
      const present = this.effects.find(({ statuses }) => statuses.has(id));
      if (!value) await present?.delete();
      else if (!present && !(value === true && this.getConditionImmunities().has(id))) {
        await ActiveEffect.create({ name: id, statuses: [id], ...(value !== true && value) }, { parent: this });
      }
    }
  }
  setCondition(id, active) {
    return this.setConditions({ [id]: active });
  }
  hasCondition(id) {
    return this.statuses.has(id);
  }

  /** `total` already holds the changes; they are taken out again so that each shows as its own term. */
  async #check(hook, id, total, targets, options) {
    if (!this.isOwner) return void ui.notifications.warn(`You do not have permission to control ${this.name}`);
    const parts = this._parts(total - this._bonus(...targets), ...targets);
    const roll = {
      ...options,
      parts,
      flavor: `${hook} ${id ?? "check"}`,
      speaker: ChatMessage.getSpeaker({ actor: this }),
    };
    if (!Hooks.call(`pf1PreActorRoll${hook}`, this, roll, id)) return undefined;
    const message = await d20Roll(roll);
    Hooks.callAll(`pf1ActorRoll${hook}`, this, message, id);
    return message;
  }

  rollSavingThrow(id, options) {
    return this.#check("Save", id, this.system.attributes.savingThrows[id].total, [id, "allSavingThrows"], options);
  }
  rollSkill(id, options) {
    return this.#check("Skill", id, this.system.skills[id].mod, ["skills", `skill.${id}`], options);
  }
  rollAbilityTest(id, options) {
    return this.#check("Ability", id, this.system.abilities[id].mod + this._bonus("allChecks"), ["allChecks"], options);
  }
  /** No change reaches this one. */
  rollBAB(options) {
    return this.#check("Bab", undefined, this.system.attributes.bab.total, [], options);
  }
  /** A plain attack or manoeuvre is the use of an item that is never stored. */
  rollAttack({ maneuver = false, ranged = false, ...options } = {}) {
    const actionType = (ranged ? "r" : "m") + (maneuver ? "cman" : "wak");
    const actions = [{ _id: "plain", actionType, ability: { attack: ranged && !maneuver ? "dex" : "str" } }];
    const attack = new CONFIG.Item.documentClass(
      { type: "attack", name: "Attack", system: { actions } },
      { parent: this },
    );
    attack.prepareData();
    return attack.use(options);
  }
  rollConcentration(id, options) {
    const { concentration } = this.system.attributes.spells.spellbooks[id];
    return this.#check("Concentration", id, concentration.total, ["concentration"], options);
  }
  rollCL(id, options) {
    return this.#check("Cl", id, this.system.attributes.spells.spellbooks[id].cl.total, ["cl"], options);
  }

  #refill(updateData) {
    for (const [id, book] of Object.entries(this.system.attributes.spells.spellbooks)) {
      if (!book.inUse) continue;
      const path = `system.attributes.spells.spellbooks.${id}`;
      if (book.spellPoints.useSystem) setProperty(updateData, `${path}.spellPoints.value`, book.spellPoints.max);
      // Every level is written, in prepared books too; NaN and Infinity reach the server as null.
      for (const level of LEVELS) {
        setProperty(updateData, `${path}.spells.spell${level}.value`, book.spells[`spell${level}`].max);
      }
    }
    return this.items.filter((item) => item._recharged).map((item) => ({ _id: item.id, system: item._recharged }));
  }

  async performRest({ restoreHealth = true, restoreDailyUses = true, longTermCare = false, hours = 8 } = {}) {
    const options = { restoreHealth, restoreDailyUses, longTermCare, hours };
    const { hp, hd } = this.system.attributes;
    const updateData = {};
    const healed = Math.min(hp.max, hp.value + hd.total * (longTermCare ? 2 : 1));
    if (restoreHealth) setProperty(updateData, "system.attributes.hp.value", healed);
    const itemUpdates = restoreDailyUses ? this.#refill(updateData) : [];
    if (!Hooks.call("pf1PreActorRest", this, options, updateData, itemUpdates)) return undefined;
    const context = () => ({ pf1: { action: "rest", restOptions: options } });
    if (itemUpdates.length) await this.updateEmbeddedDocuments("Item", itemUpdates, context());
    if (!isEmpty(updateData.system)) await this.update(updateData, context());
    Hooks.callAll("pf1ActorRest", this, options, updateData, itemUpdates);
    return { options, updateData, itemUpdates };
  }
}
