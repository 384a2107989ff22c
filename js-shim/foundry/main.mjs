// The module's entry. A cast goes: systems/<id> → casting.mjs → relay.mjs → gm/answering.mjs → the daemon → gm/entries.mjs.
import { api } from "./api.mjs";
import { onRenderMessage, showOpenChoices } from "./buttons.mjs";
import { HINDRANCES } from "./casters.mjs";
import { flag, MODULE, on, t, untyped } from "./foundry.mjs";
import { listen } from "./relay.mjs";
import { adapter } from "./system.mjs";
import { installAdapter } from "./systems/load.mjs";

Hooks.once("init", () => {
  const register = (/** @type {string} */ key, /** @type {object} */ data) =>
    untyped(game.settings).register(MODULE, key, { scope: "world", config: false, ...data });
  // Every player can read a world setting, so the token stays in the GM's own browser.
  register("links", { scope: "client", type: Object, default: {} });
  for (const key of ["cursor", "pairing", "moved", "fights", "rules"]) register(key, { type: Object, default: {} });
  register("passes", { type: Array, default: [] });
  const onChange = () => untyped(Hooks).callAll("spellbridgeCastersChanged");
  register("leftOut", { type: Array, default: [], onChange });
  register("approvedVersion", { type: String, default: "", onChange: () => installAdapter().then(onChange) });
  for (const key of ["npcs", "abilities"]) {
    const [name, hint] = ["Name", "Hint"].map((part) => `SPELLBRIDGE.Setting.${key}.${part}`);
    register(key, { name, hint, config: true, type: Boolean, default: true, onChange });
  }
});

Hooks.once("ready", async () => {
  // Only now, since systems replace the list while they start.
  for (const [id, icon] of Object.entries(HINDRANCES)) {
    const status = { id: `${MODULE}-${id}`, name: t(`Status.${id}`), img: `icons/svg/${icon}.svg` };
    // In Foundry 14, a system may replace the list with a plain object that is keyed by id.
    if (Array.isArray(CONFIG.statusEffects)) CONFIG.statusEffects.push(status);
    else untyped(CONFIG.statusEffects)[status.id] = status;
  }
  listen();
  await installAdapter();
  if (game.user.isGM) (await import("./gm/start.mjs")).start();
  Object.assign(untyped(game.modules.get(MODULE)), { api });
  untyped(Hooks).callAll("spellbridgeReady", api);
});

// Foundry renders the chat log before the game is ready.
const ready = new Promise((resolve) => on("spellbridgeReady", resolve));
on("renderChatMessageHTML", (/** @type {MessageDoc} */ message, /** @type {HTMLElement} */ element) => {
  onRenderMessage(message, element);
  if (flag(message, "cast")) ready.then(() => adapter?.onCastCard?.(message, element));
});
on("updateActor", (/** @type {ActorDoc} */ actor, /** @type {Partial<BaseDoc>} */ changes) => {
  if (flag(changes, "standing") !== undefined) showOpenChoices(actor);
});

on("chatMessage", (_log, typed, { speaker }) => {
  // Foundry 14 gives HTML where 13 gives plain text.
  const text = typed.startsWith("<") ? new DOMParser().parseFromString(typed, "text/html").body.textContent : typed;
  const command = text.trim().match(/^\/mana(?:\s+(.*))?$/is);
  if (!command) return true;
  import("./command.mjs").then(({ runCommand }) => runCommand(command[1] ?? "", speaker));
  return false;
});
