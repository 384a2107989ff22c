/** Rolls, with no dialog. */

export const isV14 = () => game.release.generation >= 14;

/** In this version's own words. */
export const messageMode = () => game.settings.get("core", isV14() ? "messageMode" : "rollMode");

export const applyMode = (data, mode) => ChatMessage[isV14() ? "applyMode" : "applyRollMode"](data, mode);

/** A bonus with any dice in it counts as 0, its plain numbers too. */
export function simplifyBonus(formula) {
  const roll = new Roll(formula || "0");
  return roll.isDeterministic ? roll.evaluateSync().total : 0;
}

/** Each hook comes under two names. `lateParts` are added after the hooks, as an attack's are. */
export async function buildRoll(config, message, die, lateParts = []) {
  for (const name of [...config.hookNames, ""]) {
    for (const suffix of ["", "V2"]) {
      if (Hooks.call(`dnd5e.preRoll${name}${suffix}`, config, {}, message) === false) return null;
    }
  }
  const parts = [...(config.rolls[0].parts ?? []), ...lateParts].filter(Boolean);
  const roll = new Roll([die, ...parts].join(" + "));
  await roll.toMessage(message.data, {
    create: message.create,
    [isV14() ? "messageMode" : "rollMode"]: message.rollMode,
  });
  return [roll];
}

export const rollD20 = (config, message, lateParts) =>
  buildRoll({ ...config, hookNames: [...config.hookNames, "D20Test"] }, message, "1d20", lateParts);
