/**
 * D35E's actors derive nothing as they load. Every `update` works the totals out again and stores them, and leaves
 * their terms in `sourceDetails`, in that tab alone. Saves and skills are rolled from those terms.
 */

import { DicePF, d20, post } from "./dice.mjs";

const { deepClone, expandObject, mergeObject } = foundry.utils;
const SAVES = { fort: "con", ref: "dex", will: "wis" };
const CATEGORIES = {
  attack: "attack",
  allSavingThrows: "savingThrows",
  skills: "skills",
  allChecks: "abilityChecks",
  init: "misc",
  cmb: "misc",
};

export const CONDITIONS =
  "dead dying exhausted fatigued grappled helpless paralyzed pinned prone sickened stunned".split(" ");
const SICKENED = ["attack", "allSavingThrows", "skills", "allChecks"].map((target) => [
  "-2",
  CATEGORIES[target],
  target,
]);

const sum = (terms) => terms.reduce((total, term) => total + term, 0);

export class ActorPF extends Actor {
  prepareData() {
    super.prepareData();
  }

  getRollData() {
    return deepClone(this.system);
  }

  #recompute({ abilities, attributes, skills }) {
    const rows = this.items.contents.flatMap(({ type, system }) =>
      type === "buff" && !system.active ? [] : (system.changes ?? []),
    );
    const { fatigued, exhausted, sickened } = attributes.conditions;
    if (sickened) rows.push(...SICKENED);
    const tiredness = exhausted ? -6 : fatigued ? -2 : 0;
    const changes = (wanted) =>
      rows.filter(([, group, target]) => target === wanted && group === CATEGORIES[wanted]).map(([n]) => Number(n));
    for (const [id, ability] of Object.entries(abilities)) {
      const total = ability.value === null ? null : ability.value + (["str", "dex"].includes(id) ? tiredness : 0);
      const mod = total === null ? 0 : Math.floor(total / 2) - 5;
      Object.assign(ability, { total, mod, checkMod: sum(changes("allChecks")) });
    }
    const details = { bab: [attributes.bab.total] };
    for (const [id, ability] of Object.entries(SAVES)) {
      details[id] = [attributes.savingThrows[id].base, abilities[ability].mod, ...changes("allSavingThrows")];
      attributes.savingThrows[id].total = sum(details[id]);
    }
    for (const [id, skill] of Object.entries(skills)) {
      details[id] = [skill.points, abilities[skill.ability]?.mod ?? 0, ...changes("skills")];
      skill.mod = sum(details[id]);
    }
    attributes.attack.general = sum(changes("attack"));
    attributes.init.total = abilities.dex.mod + sum(changes("init"));
    attributes.cmb.total = attributes.bab.total + abilities.str.mod + sum(changes("cmb"));
    this.sourceDetails = details;
  }

  /** It sends the whole of `system` as it was prepared, so what a module derives there is stored too. */
  async update(changes, options = {}) {
    const whole = expandObject(changes);
    if (options.updateChanges !== false) {
      whole.system = mergeObject(deepClone(this.system), whole.system ?? {});
      this.#recompute(whole.system);
    }
    await super.update(whole, options);
    await this.#drawBuffs();
    return this;
  }

  /** Its own write carries none of the caller's options. */
  async refresh({ stopUpdates } = {}) {
    if (this.isOwner && !stopUpdates) await this.update({});
  }

  #drawing = false;

  /** Only an actor with a token gets an effect for each buff and condition. */
  async #drawBuffs() {
    if (this.#drawing || !this.getActiveTokens().length) return;
    this.#drawing = true;
    try {
      const buffs = this.itemTypes.buff.filter(({ system }) => system.active && !system.hideFromToken);
      const icons = this.effects.filter(({ flags }) => flags.D35E?.show);
      const stale = icons.filter(({ origin }) => !buffs.some(({ uuid }) => uuid === origin)).map(({ id }) => id);
      const wanted = buffs
        .filter(({ uuid }) => !icons.some(({ origin }) => origin === uuid))
        .map(({ name, img, uuid }) => ({ name, img, origin: uuid, flags: { D35E: { show: true } } }));
      for (const [id, isOn] of Object.entries(this.system.attributes.conditions)) {
        const icon = this.effects.find(({ statuses }) => statuses.has(id));
        if (isOn && !icon) wanted.push({ name: id, statuses: [id] });
        if (!isOn && icon) stale.push(icon.id);
      }
      await this.deleteEmbeddedDocuments("ActiveEffect", stale, { stopUpdates: true });
      await this.createEmbeddedDocuments("ActiveEffect", wanted, { stopUpdates: true });
    } finally {
      this.#drawing = false;
    }
  }

  async createEmbeddedDocuments(name, data, options = {}) {
    const created = await super.createEmbeddedDocuments(name, data, options);
    await this.refresh(options);
    return created;
  }

  async deleteEmbeddedDocuments(name, ids, options = {}) {
    const deleted = await super.deleteEmbeddedDocuments(name, ids, options);
    await this.refresh(options);
    return deleted;
  }

  /** It fires no hook, and does not wait for its last write. */
  async rest(restoreHealth, restoreDailyUses) {
    const { hp, hd, spells } = this.system.attributes;
    const update = restoreHealth ? { "system.attributes.hp.value": Math.min(hp.max, hp.value + hd.total) } : {};
    if (restoreDailyUses) {
      const refills = this.items.contents.flatMap(({ id, type, system }) => {
        if (system.uses?.per === "day") return { _id: id, "system.uses.value": system.uses.max };
        if (type !== "spell" || spells.spellbooks[system.spellbook].spontaneous) return [];
        return { _id: id, "system.preparation.preparedAmount": system.preparation.maxAmount };
      });
      await this.updateEmbeddedDocuments("Item", refills, { stopUpdates: true });
      for (const [id, book] of Object.entries(spells.spellbooks).filter(([, { spontaneous }]) => spontaneous)) {
        for (const [level, { max }] of Object.entries(book.spells)) {
          update[`system.attributes.spells.spellbooks.${id}.spells.${level}.value`] = max;
        }
      }
    }
    this.update(update);
  }

  async #check(title, terms) {
    return post(this, "check", title, { rolls: [await d20(terms)] });
  }

  async rollSavingThrow(id) {
    if (!this.sourceDetails) await this.refresh();
    return this.#check(id, this.sourceDetails[id]);
  }

  async rollSkill(id) {
    if (!this.sourceDetails) await this.refresh();
    return this.#check(id, this.sourceDetails[id]);
  }

  rollGrapple() {
    return this.#check("Grapple", [this.system.attributes.cmb.total]);
  }

  rollInitiative() {
    return this.#check("Initiative", [this.system.attributes.init.total]);
  }

  rollAbilityTest(id) {
    const speaker = ChatMessage.getSpeaker({ actor: this });
    return DicePF.d20Roll({ parts: ["@mod + @checkMod"], data: { ...this.system.abilities[id] }, title: id, speaker });
  }

  /** No change reaches it. */
  async rollTurnUndead() {
    const data = { chaMod: this.system.abilities.cha.mod };
    const check = await new Roll("1d20 + @chaMod", data).roll();
    const damage = await new Roll("2d6 + @chaMod", data).roll();
    return post(this, "turning", "Turn Undead", { rolls: [check, damage] });
  }

  rollBAB() {
    const dynamicBonuses = this.sourceDetails.bab.map((value) => ({ value }));
    const speaker = ChatMessage.getSpeaker({ actor: this });
    return DicePF.d20Roll({ parts: [], dynamicBonuses, data: {}, title: game.i18n.localize("D35E.BAB"), speaker });
  }
}
