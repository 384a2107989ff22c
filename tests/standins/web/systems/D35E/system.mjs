/** D&D 3.5, as its version 3.1 behaves. */

import { ActorPF, CONDITIONS } from "./actor.mjs";
import { DicePF } from "./dice.mjs";
import { Item35E, Spell35E } from "./items.mjs";
import { ActorSheetPF } from "./sheet.mjs";

const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));

const book = (name) => ({
  name,
  class: "",
  ability: "int",
  cl: { total: 0 },
  spontaneous: false,
  usePowerPoints: false,
  hasSpecialSlot: false,
  arcaneSpellFailure: true,
  spellcastingType: null,
  spells: Object.fromEntries([...Array(10).keys()].map((level) => [`spell${level}`, { max: null, value: 0 }])),
});

const creature = {
  abilities: each(["str", "dex", "con", "int", "wis", "cha"], () => ({ value: 10, total: 10, mod: 0, checkMod: 0 })),
  attributes: {
    hp: { value: 0, max: 0, temp: null },
    hd: { total: 1 },
    bab: { total: 0 },
    attack: { general: 0 },
    init: { total: 0 },
    cmb: { total: 0 },
    arcaneSpellFailure: 0,
    savingThrows: each(["fort", "ref", "will"], () => ({ base: 0, total: 0 })),
    conditions: each(CONDITIONS, () => false),
    spells: { spellbooks: each(["primary", "secondary", "tertiary", "spelllike"], book) },
  },
  skills: { coc: { ability: "con", points: 0, mod: 0 }, clm: { ability: "str", points: 0, mod: 0 } },
  resources: {},
  classes: {},
  details: { notes: { value: "" } },
};

const usable = {
  activation: { type: "" },
  actionType: "",
  damage: { parts: [] },
  effectNotes: "",
  save: { dc: 0, type: "" },
  uses: { value: 0, max: 0, per: null, autoDeductCharges: true, chargesPerUse: 1, allowMultipleUses: false },
  linkedChargeItem: { id: null },
};

Object.assign(game.system, { title: "3.5e SRD", version: "3.1.0", primaryTokenAttribute: "attributes.hp" });
game.model.Actor = each(["character", "npc", "trap", "object"], () => creature);
game.model.Item = {
  ...each(["class", "weapon", "full-attack"], () => ({})),
  attack: usable,
  consumable: usable,
  equipment: { quantity: 1 },
  feat: { ...usable, abilityType: "", changes: [] },
  buff: { buffType: "temp", active: false, hideFromToken: false, changes: [] },
  spell: {
    ...usable,
    level: 1,
    spellbook: "primary",
    atWill: false,
    sr: true,
    components: { verbal: false, somatic: false, material: false, focus: false, divineFocus: 0 },
    materials: { value: "" },
    preparation: { preparedAmount: 0, maxAmount: 0, autoDeductCharges: true },
  },
};

Hooks.once("init", async () => {
  game.D35E = { ActorPF, DicePF, Item35E };
  Object.assign(CONFIG.Actor, { documentClass: ActorPF, sheetClass: ActorSheetPF });
  Object.assign(CONFIG.Item, { documentClass: Item35E, documentClasses: { spell: Spell35E } });
  CONFIG.statusEffects = CONDITIONS.map((id) => ({ id, name: id, img: `icons/svg/${id}.svg` }));
  await game.i18n.load("/systems/D35E/en.json");
});
