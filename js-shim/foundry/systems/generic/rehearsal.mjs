// The rehearsal in a system whose casts and rolls Spellbridge does not see: only its actors and effects are tried.
/** @import { Rehearsal } from "../../adapter" */
import { perform } from "../../casting.mjs";
import { MODULE, untyped } from "../../foundry.mjs";
import { rest } from "../../owed.mjs";

const SPELL = { id: "spark", name: "Spark", level: 1 };
const BOOK = { id: "wizard", class: "wizard", casting: "prepared", ability: "int", caster_level: 3, slots: { 1: 3 } };
const SHEET = {
  hp: 100,
  saves: { fortitude: 3, will: 3 },
  abilities: { int: 16 },
  spellbooks: [{ ...BOOK, prepared: [{ ...SPELL, count: 3, per_day: 3 }] }],
};

/** @type {Rehearsal<ActorDoc>} */
export const rehearsal = {
  actorData() {
    const types = Object.keys(untyped(game.model).Actor).filter((type) => type !== "base");
    const type = types.includes("character") ? "character" : types[0];
    return { type, flags: { [MODULE]: { sheet: JSON.stringify(SHEET) } } };
  },
  cast: (actor) => perform(actor, { type: "cast", item: SPELL.name, name: SPELL.name }),
  rest: (actor) => rest(actor),
};
