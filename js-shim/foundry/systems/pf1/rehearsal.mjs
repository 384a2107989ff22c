// The rehearsal's steps that go through pf1.
/** @import { Rehearsal } from "../../adapter" */
/** @import { Actor } from "./types" */

const BOOK = {
  inUse: true,
  class: "wizard",
  ability: "int",
  kind: "arcane",
  casterType: "high",
  spellPreparationMode: "prepared",
  domainSlotValue: 0,
};

const SPELL = {
  level: 1,
  spellbook: "primary",
  preparation: { value: 3, max: 3 },
  actions: [{ _id: "sbRehearsal00001", name: "Cast", actionType: "other", activation: { type: "standard" } }],
};

/** @type {Rehearsal<Actor>} */
export const rehearsal = {
  actorData: () => ({
    type: "npc",
    system: {
      abilities: { int: { value: 16 } },
      attributes: { hp: { base: 100 }, spells: { spellbooks: { primary: BOOK } } },
    },
    items: [
      { type: "class", name: "Wizard", system: { tag: "wizard", level: 3, hp: 12 } },
      { type: "spell", name: "Magic Missile", system: SPELL },
    ],
  }),
  cast: (actor) => actor.itemTypes.spell[0].use({ skipDialog: true, rollMode: "selfroll" }),
  async roll(actor) {
    const { rolls } = await actor.rollSavingThrow("will", { skipDialog: true, rollMode: "selfroll" });
    return rolls[0].total - rolls[0].dice[0].total;
  },
  rest: (actor) => actor.performRest({ restoreHealth: false }),
};
