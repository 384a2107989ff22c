// dnd5e's messages follow the chat's mode and its icons show to everybody, which would give away a private cast.
/** @import { Mode } from "../../adapter" */
/** @import { Actor, Effect, MessageConfig, RollConfig } from "./dnd5e" */
import { isManaged } from "../../casters.mjs";
import { flag, isFoundry14, messageMode, on, wrap } from "../../foundry.mjs";
import { modeFor } from "../../privacy.mjs";
import { castOfRoll } from "./cast-terms.mjs";
import { casterOf } from "./shapes.mjs";

const NEVER_SHOW_ICON = 0;

/** @param {MessageConfig} message @param {Mode} mode */
export function setMode(message, mode) {
  if (mode !== messageMode(message.rollMode)) message.rollMode = isFoundry14() ? mode : `${mode}roll`;
}

/** Attack, damage, healing and the rest. The roll's own dialog starts at this mode. @param {RollConfig} config @param {unknown} _dialog @param {MessageConfig} message */
function onRoll(config, _dialog, message) {
  const activity = config.subject;
  if (activity?.item?.type !== "spell" || !activity.actor || !isManaged(casterOf(activity.actor))) return;
  if (messageMode(message.rollMode) !== "public") return;
  setMode(message, modeFor(activity.actor, castOfRoll(activity, config, message)?.mode ?? "public"));
}

/**
 * Hides the concentration of a private cast, and exhaustion that one caused, from all but her owners.
 * dnd5e neither draws nor announces an effect that `isConcealed`; Foundry 14 goes by `showIcon`.
 * @param {Effect} effect
 */
function concealIfSecret(effect) {
  const isSecret =
    (effect.statuses.has("concentrating") && flag(effect, "secret")) ||
    (effect.statuses.has("exhaustion") && flag(effect.parent, "secretExhaustion"));
  if (!isSecret || !game.user || effect.parent?.isOwner) return void Reflect.deleteProperty(effect, "isConcealed");
  Object.defineProperty(effect, "isConcealed", { value: true, configurable: true });
  if (isFoundry14()) effect.showIcon = NEVER_SHOW_ICON;
}

/** @param {Actor[]} actors Those that were prepared, and drawn, before the adapter was loaded. */
export function keepCastsPrivate(actors) {
  on("dnd5e.preRoll", onRoll);
  /** @this {Effect} @param {Function} wrapped @param {unknown[]} args */
  function prepare(wrapped, ...args) {
    wrapped(...args);
    concealIfSecret(this);
  }
  wrap("CONFIG.ActiveEffect.documentClass.prototype.prepareData", prepare);
  for (const actor of actors) {
    for (const effect of actor.effects) concealIfSecret(effect);
    for (const token of actor.getActiveTokens()) token.renderFlags?.set({ redrawEffects: true });
  }
}
