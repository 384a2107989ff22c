/** Characters and NPCs: derived slots and saves, effects on formulas, d20 rolls, concentration and rests. */

import { isV14, rollD20, simplifyBonus } from "./dice.mjs";
import { bonusPath, isVersion6 } from "./version.mjs";

const { getProperty, setProperty } = foundry.utils;
const SLOTS = [[], [2], [3], [4, 2], [4, 3], [4, 3, 2], [4, 3, 3], [4, 3, 3, 1]];
const DIVISORS = { full: 1, half: 2, third: 3 };
const MODES = { add: 2, override: 5 };
const EXHAUSTION_ID = "dnd5eexhaustion0";

export class ActiveEffect5e extends ActiveEffect {
  /** The actor applies all changes together, in order of priority. */
  _applyTo() {}

  get isConcealed() {
    return false;
  }

  get isTemporary() {
    return !this.isConcealed && super.isTemporary;
  }

  get _changes() {
    const changes = isV14() ? this.system.changes.map((c) => ({ ...c, mode: MODES[c.type] })) : this.changes;
    return changes.map((change) => ({ ...change, priority: change.priority ?? change.mode * 10 }));
  }
}

export class Actor5e extends Actor {
  /** Bonuses are formulas, so adding joins text. */
  prepareEmbeddedDocuments() {
    super.prepareEmbeddedDocuments();
    const changes = this.appliedEffects.flatMap((effect) => effect._changes).sort((a, b) => a.priority - b.priority);
    for (const { key, mode, value } of changes) {
      const current = getProperty(this, key);
      const joined = `${current} ${value.startsWith("-") ? "-" : "+"} ${value.replace(/^[+-]/, "")}`;
      if (Object.values(MODES).includes(mode)) setProperty(this, key, mode === MODES.add && current ? joined : value);
    }
  }

  prepareDerivedData() {
    const { abilities, attributes } = this.system;
    attributes.exhaustion = this.effects.get(EXHAUSTION_ID)?.flags.dnd5e.exhaustionLevel ?? 0;
    if (isVersion6) this.conditionRollReduction = -2 * attributes.exhaustion;
    attributes.prof = 2;
    attributes.hp.effectiveMax = attributes.hp.max + attributes.hp.tempmax;
    for (const ability of Object.values(abilities)) {
      ability.mod = Math.floor((ability.value - 10) / 2);
      const [flat, bonus] = [ability.proficient * attributes.prof, simplifyBonus(getProperty(this, bonusPath("save")))];
      const value = ability.mod + flat + bonus;
      ability.save = isVersion6 ? { value: value + this.conditionRollReduction, bonus, prof: { flat } } : { value };
    }
    this.#prepareSlots();
  }

  static computeClassProgression(progression, { spellcasting, system }, { count }) {
    const levels = system.levels / (DIVISORS[spellcasting.progression] ?? Infinity);
    progression.spell += count === 1 && levels >= 1 ? Math.ceil(levels) : Math.floor(levels);
  }

  /** Only what is left of a level is stored. Pact slots have no `max` unless there are some. */
  #prepareSlots() {
    const { spells, attributes } = this.system;
    const progression = { spell: 0 };
    const count = this.itemTypes.class.filter(({ spellcasting }) => DIVISORS[spellcasting.progression]).length;
    for (const each of this.itemTypes.class) {
      const { spellcasting, system } = each;
      Actor5e.computeClassProgression(progression, each, { count });
      if (spellcasting.type !== "pact") continue;
      Object.assign(spells.pact, { max: Math.min(system.levels, 2), level: Math.ceil(system.levels / 2) });
    }
    spells.pact.label = "Pact Magic";
    for (let n = 1; n <= 9; n++) {
      const slot = spells[`spell${n}`];
      const max = slot.override ?? SLOTS[progression.spell || attributes.spell.level][n - 1] ?? 0;
      Object.assign(slot, { level: n, label: `Level ${n}`, max });
    }
  }

  /** Hit points are never stored below 0. */
  async _preUpdate(changes, options) {
    const hp = changes.system?.attributes?.hp;
    if (hp?.value < 0) hp.value = 0;
    if (hp) setProperty(options, "dnd5e.hp", { ...this.system.attributes.hp });
  }

  /** Any loss of hit points asks for a concentration save. */
  _onUpdate(changes, { dnd5e: { hp, concentrationCheck } = {} }, userId) {
    if (userId === game.userId) this.#syncExhaustion(changes.system?.attributes?.exhaustion);
    const { value, temp } = this.system.attributes.hp;
    const isHurt = hp && value + temp < hp.value + hp.temp;
    if (isHurt && userId === game.userId && concentrationCheck !== false && this.concentration.effects.size) {
      ChatMessage.create({ content: '<div class="request-card">Concentration</div>' });
    }
  }

  /** Nobody waits for this, and rolls take the level from the effect. */
  #syncExhaustion(level) {
    if (level === undefined) return undefined;
    const effect = this.effects.get(EXHAUSTION_ID);
    if (!level) return effect?.delete();
    const data = {
      _id: EXHAUSTION_ID,
      name: "Exhaustion",
      statuses: ["exhaustion"],
      showIcon: 2,
      "flags.dnd5e.exhaustionLevel": level,
    };
    return effect ? effect.update(data) : ActiveEffect.create(data, { parent: this, keepId: true });
  }

  get concentration() {
    return { effects: new Set(this.effects.filter(({ statuses }) => statuses.has("concentrating"))) };
  }

  async beginConcentrating(activity) {
    const { item } = activity;
    const data = {
      name: `Concentrating: ${item.name}`,
      statuses: ["concentrating"],
      showIcon: 2,
      "flags.dnd5e.item.id": item.id,
    };
    if (Hooks.call("dnd5e.preBeginConcentrating", this, item, data, activity) === false) return undefined;
    return ActiveEffect.create(data, { parent: this });
  }

  /** In version 5, exhaustion reaches rolls but is in none of the sheet's totals. */
  addRollExhaustion(parts, data) {
    if (isVersion6) throw new Error("addRollExhaustion is deprecated");
    if (!this.system.attributes.exhaustion) return;
    data.exhaustion = -2 * this.system.attributes.exhaustion;
    parts.push("@exhaustion");
  }

  #roll(hookNames, ability, bonuses, message = {}) {
    const { abilities, attributes } = this.system;
    const parts = [
      abilities[ability]?.mod,
      ...bonuses.map((kind) => getProperty(this, bonusPath(kind))),
      -2 * attributes.exhaustion,
    ];
    return rollD20({ subject: this, hookNames, rolls: [{ parts }] }, { data: {}, ...message });
  }

  rollSavingThrow({ ability }, _dialog, message) {
    return this.#roll(["SavingThrow"], ability, ["save"], message);
  }
  rollConcentration() {
    return this.#roll(["Concentration", "SavingThrow"], "con", ["save"]);
  }
  rollDeathSave() {
    return this.#roll(["DeathSave", "SavingThrow"], null, ["save"]);
  }
  rollAbilityCheck({ ability }) {
    return this.#roll(["AbilityCheck"], ability, ["check"]);
  }
  /** A skill takes the bonus to checks as well as its own. */
  rollSkill() {
    return this.#roll(["Skill", "AbilityCheck"], "wis", ["skill", "check"]);
  }
  rollInitiativeDialog() {
    return this.#roll(["InitiativeDialog", "AbilityCheck"], "dex", ["check"]);
  }

  shortRest(config) {
    return this.#rest({ duration: 60, ...config, type: "short" });
  }
  longRest(config) {
    return this.#rest({ duration: 480, ...config, type: "long" });
  }

  async #rest(config) {
    const { spells, attributes } = this.system;
    const isLong = config.type === "long";
    const updateData = isLong ? { system: { attributes: { hp: { value: attributes.hp.effectiveMax } } } } : {};
    for (const [key, { max }] of Object.entries(spells)) {
      if (max && (isLong || key === "pact")) setProperty(updateData, `system.spells.${key}.value`, max);
    }
    if (isLong) setProperty(updateData, "system.attributes.exhaustion", Math.max(0, attributes.exhaustion - 1));
    const result = { type: config.type, updateData };
    if (Hooks.call("dnd5e.preRestCompleted", this, result, config) === false) return result;
    await this.update(result.updateData, { isRest: true });
    Hooks.callAll("dnd5e.restCompleted", this, result, config);
    return result;
  }
}
