// The /mana chat command. Loaded when it is first typed.
import { api, managed } from "./api.mjs";
import { nameOf, visibleStandingOf } from "./casters.mjs";
import { inform, t, untyped, warn } from "./foundry.mjs";

/** The daemon's limits. */
const [MAX_POINTS, MAX_HOURS] = [1_000_000, 1000];

/** @param {ActorDoc} actor */
function showPools(actor) {
  const { pools = [], statuses = [] } = visibleStandingOf(actor) ?? {};
  const parts = [...pools.map(({ name, text }) => `${name} ${text}`), ...statuses.map(({ text }) => text)];
  inform(`${nameOf(actor)}: ${parts.join(". ") || t("Command.Unknown")}`);
}

/** @param {string} typed @param {number} least @param {number} most */
function numberWithin(typed, least, most) {
  if (Number(typed) < least || Number(typed) > most) throw new Error(t("Command.Range", { typed, least, most }));
  return Number(typed);
}

/** @param {string} words What follows `/mana`. @param {object} speaker */
export async function runCommand(words, speaker) {
  const actor = () => managed(untyped(ChatMessage).getSpeakerActor(speaker));
  const [, set, amount, reason] = words.replace("−", "-").match(/^(set\s+|(?=[+-]))([+-]?\d+)(?:\s+(.*))?$/is) ?? [];
  const word = words.toLowerCase().replace(/\s+/g, " ");
  const [, hours] = word.match(/^rest (\d+) ?(h|hours?)?$/) ?? [];
  try {
    if (!words) showPools(actor());
    else if (amount) await api[set ? "set" : "grant"](actor(), numberWithin(amount, -MAX_POINTS, MAX_POINTS), reason);
    else if (["rest", "rest long", "long rest"].includes(word)) await api.rest(actor());
    else if (["rest short", "short rest"].includes(word)) await api.rest(actor(), { length: "short" });
    else if (hours) await api.rest(actor(), { hours: numberWithin(hours, 1, MAX_HOURS) });
    else if (word === "free") await api.freeCast(actor());
    else if (word === "setup" && game.user.isGM) await (await import("./gm/setup.mjs")).openSetup();
    else if (word === "party" && game.user.isGM) await (await import("./gm/party-list.mjs")).openParty();
    else warn(t("Command.Help"));
  } catch (error) {
    warn(/** @type {Error} */ (error).message);
  }
}
