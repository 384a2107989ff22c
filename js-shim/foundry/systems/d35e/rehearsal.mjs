// The rehearsal's steps that go through D35E.
/** @import { Rehearsal } from "../../adapter" */
/** @import { Actor } from "./types" */
import { watched } from "./messages.mjs";

const HIT_POINTS = 100;
const SPELL = {
  level: 1,
  spellbook: "primary",
  actionType: "other",
  damage: { parts: [["1d4", "Force"]] },
  preparation: { preparedAmount: 3, maxAmount: 3 },
};
const BOOK = {
  name: "Wizard",
  ability: "int",
  autoSetup: false,
  autoSpellLevels: false,
  cl: { base: 3, total: 3 },
  spells: { spell1: { base: 4, max: 4 } },
};

/** @type {Rehearsal<Actor>} */
export const rehearsal = {
  actorData: () => ({
    type: "npc",
    system: {
      abilities: { int: { value: 16 } },
      attributes: {
        hp: { base: HIT_POINTS, value: HIT_POINTS, max: HIT_POINTS },
        spells: { spellbooks: { primary: BOOK } },
      },
    },
    items: [{ type: "spell", name: "Magic Missile", system: SPELL }],
  }),
  prepare: (actor) => actor.refresh(),
  cast: (actor) => actor.itemTypes.spell[0].use({ skipDialog: true, rollModeOverride: "selfroll" }),
  // D35E cannot roll a saving throw without its dialog, and the same buff lowers an ability check.
  async roll(actor) {
    const check = watched(actor, { mode: "self", hasHappened: false }, () => actor.rollAbilityTest("wis"));
    const [roll] = /** @type {{total: number, dice: {total: number}[]}[]} */ (await check);
    return roll.total - roll.dice[0].total;
  },
  rest: (actor) => actor.rest(false, true, false),
};
