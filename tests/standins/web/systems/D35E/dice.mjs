/** D35E's dialogs, checks and chat cards. */

const { escapeHTML } = foundry.utils;
const MODES = ["publicroll", "gmroll", "blindroll", "selfroll"];

/** It reads version 13's setting in version 14 too, where that says nothing. */
export const chatMode = () => game.settings.get("core", "rollMode");

export const d20 = (terms, data) => new Roll(["1d20", ...terms].join(" + "), data).evaluate();

/** Calls back with the form as the button is pressed, and does not wait for the callback. */
export function askBeforeRolling(title, { rollMode, fields }, onRoll) {
  const options = MODES.map((mode) => `<option ${mode === rollMode ? "selected" : ""}>${mode}</option>`);
  return foundry.applications.api.DialogV2.wait({
    window: { title },
    content: `${fields}<label>Roll mode <select name="rollMode">${options.join("")}</select></label>`,
    buttons: [{ action: "normal", label: "Roll", callback: (_event, button) => void onRoll(button.form) }],
  });
}

/** A mode of null is public, whatever the chat is set to. */
export function post(actor, kind, title, { rolls = [], rollMode = chatMode(), buttons = "" } = {}) {
  const lines = rolls.map((roll) => `<p>${escapeHTML(roll.formula)} = <b>${roll.total}</b></p>`);
  const gms = game.users.filter((user) => user.isGM).map((user) => user.id);
  return ChatMessage.create({
    speaker: ChatMessage.getSpeaker({ actor }),
    content: `<div class="D35E chat-card ${kind}"><h3>${escapeHTML(title)}</h3>${lines.join("")}${buttons}</div>`,
    whisper: { gmroll: gms, blindroll: gms, selfroll: [game.userId] }[rollMode] ?? [],
    blind: rollMode === "blindroll",
    flags: { D35E: { template: kind } },
  });
}

export const DicePF = {
  async d20Roll({ parts, data, title, speaker, dynamicBonuses = [] }) {
    data.bonus = 0;
    const roll = await d20([...parts, ...dynamicBonuses.map(({ value }) => value)], data);
    await roll.toMessage({ speaker, flavor: title });
    return [roll];
  },
};

// Whoever defends presses it, and rolls the caster's check from the figure on the button.
Hooks.on("renderChatMessageHTML", (_message, element) => {
  const button = element.querySelector("[data-action=rollSR]");
  button?.addEventListener("click", async () => {
    const roll = await d20(["@total"], { total: button.dataset.spellpen });
    await post(null, "resistance", "Spell Resistance", { rolls: [roll] });
  });
});
