// What macros may call, as `game.modules.get("spellbridge").api`. docs/macros.md describes each.
import { isManaged, nameOf, visibleStandingOf } from "./casters.mjs";
import { perform, submit } from "./casting.mjs";
import { t } from "./foundry.mjs";
import { rest } from "./owed.mjs";
import { modeFor } from "./privacy.mjs";
import { casterOf } from "./system.mjs";

/** @typedef {ActorDoc | {actor: ActorDoc | null} | null | undefined} Target An actor or a token. */
/** @typedef {{id?: string, name: string, actor: ActorDoc}} Spell An item, or for a typed-in caster just its name. */

/** @param {Target} target */
const actorFor = (target) => (target && "actor" in target ? target.actor : target);

/** @param {Target} target */
export function managed(target) {
  const actor = actorFor(target);
  if (actor && isManaged(casterOf(actor))) return casterOf(actor);
  throw new Error(actor ? t("Error.Unmanaged", { name: nameOf(actor) }) : t("Error.NoActor"));
}

/** @param {Target} target @param {string} type @param {Fields} fields */
const send = async (target, type, fields) =>
  submit(managed(target), { type, mode: modeFor(managed(target)), ...fields });

/** For a correction made outside chat, which the GM's roll mode must not keep from the overlays. @param {Target} target @param {Fields} fields */
export const adjustInPublic = (target, fields) => send(target, "adjust", { ...fields, mode: "public" });

/** @param {Spell} spell */
const about = ({ id, name }) => ({ item: id ?? name, name });

/** @param {"grant" | "set"} how @returns {(target: Target, amount: number, reason?: string, resource?: string) => Promise<unknown>} */
const adjusting = (how) => (target, amount, reason, resource) =>
  send(target, "adjust", { [how]: amount, reason: reason || t("Adjusted"), resource });

export const api = {
  /** @param {Target} target */
  standing: (target) => visibleStandingOf(actorFor(target)),
  /** @param {Spell} spell @param {Fields} [choices] */
  quote: (spell, choices) => send(spell.actor, "quote", { ...choices, ...about(spell) }),
  /** @param {Spell} spell @param {Fields} [choices] */
  cast: async (spell, choices) => perform(managed(spell.actor), { type: "cast", ...choices, ...about(spell) }),
  /** @param {Target} target @param {Parameters<typeof rest>[1]} [duration] */
  rest: async (target, duration) => void (await rest(managed(target), duration)),
  grant: adjusting("grant"),
  set: adjusting("set"),
  /** @param {Spell} spell */
  recall: (spell) => send(spell.actor, "recall", about(spell)),
  /** @param {Target} target */
  freeCast: (target) => send(target, "pass", { free: true }),
  /** @param {number} entry */
  undo: (entry) => submit(undefined, { type: "undo", entry }),
  blank: (on = true) => submit(undefined, { type: "blank", on }),
  /** @param {Target} target @param {string} alias */
  alias: (target, alias) => send(target, "show_caster", { shown: true, alias }),
  /** @param {Target} target */
  reveal: (target) => send(target, "show_caster", { shown: true }),
  /** @param {Target} target */
  hide: (target) => send(target, "show_caster", { shown: false }),
};
