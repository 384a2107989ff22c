/** D&D 5e, as its release 5.3.3 behaves. `version.mjs` has what differs in other releases. */

import { Activity, AttackActivity, ForwardActivity, listenToCard } from "./activities.mjs";
import { ActiveEffect5e, Actor5e } from "./actor.mjs";
import { Item5e } from "./item.mjs";
import * as neighbours from "./neighbours.mjs";
import { BaseActorSheet } from "./sheet.mjs";
import * as transformation from "./transformation.mjs";
import { bonusPath, isVersion6, version } from "./version.mjs";

const noBonuses = "mwak rwak msak rsak check save skill".split(" ").map((kind) => [bonusPath(kind), ""]);
const each = (keys, make) => Object.fromEntries(keys.split(" ").map((key) => [key, make()]));
const creature = () => ({
  abilities: each("str dex con int wis cha", () => ({ value: 10, proficient: 0 })),
  attributes: {
    hp: { value: null, max: null, temp: null, tempmax: 0 },
    concentration: { limit: 1 },
    exhaustion: 0,
    spell: { level: 0 },
  },
  ...foundry.utils.expandObject(Object.fromEntries(noBonuses)).system,
  resources: {},
  spells: each("spell1 spell2 spell3 spell4 spell5 spell6 spell7 spell8 spell9 pact", () => ({
    value: 0,
    override: null,
  })),
});
const spellcasting = () => ({ progression: "none", preparation: { formula: "" } });

Object.assign(game.system, { title: "D&D Fifth Edition", version, primaryTokenAttribute: "attributes.hp" });
game.model.Actor = { character: creature(), npc: creature(), group: {} };
game.model.Item = {
  class: { identifier: "", levels: 1, spellcasting: spellcasting() },
  subclass: { identifier: "", classIdentifier: "", spellcasting: spellcasting() },
  spell: { level: 1, properties: [], duration: { units: "inst" }, activities: {} },
  feat: { activities: {} },
  weapon: { activities: {} },
};

Hooks.once("init", () => {
  Object.assign(CONFIG.Actor, {
    documentClass: Actor5e,
    trackableAttributes: each("character npc", () => ({ bar: ["attributes.hp"], value: [] })),
    sheetClass: BaseActorSheet,
  });
  CONFIG.Item.documentClass = Item5e;
  CONFIG.ActiveEffect.documentClass = ActiveEffect5e;
  // Each type mixes the steps of a use in afresh: they share no prototype that a module could wrap.
  const types = { attack: AttackActivity, forward: ForwardActivity, save: Activity(), utility: Activity() };
  const entries = Object.entries(types).map(([type, documentClass]) => [type, { documentClass }]);
  CONFIG.DND5E = { activityTypes: Object.fromEntries(entries) };
  const conditions = "concentrating dead paralyzed petrified prone silenced unconscious".split(" ");
  const statuses = conditions.map((id) => ({ id, name: id, img: `systems/dnd5e/icons/${id}.svg` }));
  CONFIG.statusEffects = isVersion6 ? Object.fromEntries(statuses.map((status) => [status.id, status])) : statuses;
  game.settings.register("dnd5e", "disableConcentration", { scope: "world", type: Boolean, default: false });
  CONFIG.time.roundTime = 6;
});

Object.assign(standin, neighbours, transformation);
Hooks.on("renderChatMessageHTML", listenToCard);
