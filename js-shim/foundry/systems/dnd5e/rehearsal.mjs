// The rehearsal's steps in dnd5e.
/** @import { Rehearsal } from "../../adapter" */
/** @import { Actor } from "./dnd5e" */
import { t } from "../../foundry.mjs";

const ACTIVITY_ID = "spellbridgeCast0";
const NO_DIALOG = { configure: false };

/** @type {Rehearsal<Actor>} */
export const rehearsal = {
  actorData() {
    const activities = { [ACTIVITY_ID]: { _id: ACTIVITY_ID, type: "utility" } };
    const system = { level: 1, method: "spell", prepared: 1, duration: { units: "inst" }, activities };
    return {
      type: "character",
      system: { attributes: { hp: { value: 100, max: 100 } }, spells: { spell1: { value: 4, override: 4 } } },
      items: [{ type: "spell", name: t("Dnd5e.RehearsalSpell"), system }],
    };
  },
  cast: async (actor) => actor.itemTypes.spell[0].system.activities?.get(ACTIVITY_ID)?.use({}, { ...NO_DIALOG }),
  async roll(actor) {
    const [roll] = (await actor.rollSavingThrow({ ability: "con" }, { ...NO_DIALOG }, { create: false })) ?? [];
    if (!roll) throw new Error(t("Dnd5e.NoRoll"));
    return roll.total - roll.dice[0].total;
  },
  rest: (actor) => actor.longRest({ dialog: false, chat: false, advanceTime: false, advanceBastionTurn: false }),
};
