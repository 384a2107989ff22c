// What the acting tab records in the world's settings, for every browser to read.
/** @import { State } from "../../core/protocol" */
import { actorAt, MODULE, setSetting, setting, t } from "../foundry.mjs";
import { hasOwnStanding } from "../pairing.mjs";
import { write } from "./writes.mjs";

/** The versions that a rehearsal vouches for. */
export const versionsNow = () =>
  `Foundry ${game.version}, ${game.system.id} ${game.system.version}, Spellbridge ${game.modules.get(MODULE)?.version}`;

/** A copy of a world that version 0.1.0 paired has no record of its original, but the daemon knows its actors. @param {State} state */
function prefixIn({ casters }) {
  const prefixes = casters.flatMap(({ standing }) => {
    const [, prefix, uuid] = standing.id.match(/^([^:]+):(.*)$/) ?? [];
    const actor = actorAt(uuid);
    return actor && hasOwnStanding(actor) ? prefix : [];
  });
  return prefixes.includes(game.world.id) ? game.world.id : (prefixes[0] ?? game.world.id);
}

/** Records that this very world is paired. Returns whether the versions are new to it. @param {State} state */
export async function recordPairing(state) {
  const before = setting("pairing");
  const pairing = { world: game.world.id, prefix: before.prefix ?? prefixIn(state), versions: versionsNow() };
  if (JSON.stringify(pairing) !== JSON.stringify(before))
    await write(t("Write.Pairing"), () => setSetting("pairing", pairing));
  return pairing.versions !== before.versions;
}

/** The few house rules that a browser needs before it can ask the daemon. @param {State} state */
export async function recordRules({ rules, rules_in_force: inForce }) {
  // A late cast is priced from these, which a preset may set.
  const { unprepared, raise_when_casting, keep_prepared } = Object(inForce);
  const copy = { preset: rules.preset, also: rules.also, unprepared, raise_when_casting, keep_prepared };
  if (JSON.stringify(copy) !== JSON.stringify(setting("rules")))
    await write(t("Write.Rules"), () => setSetting("rules", copy));
}

/** Before a world is paired that is not: any record that it has was taken over from another world, or was handed back. */
export async function prepareToPair() {
  const { handedBack, ...pairing } = setting("pairing");
  if (handedBack && pairing.world === game.world.id) return setSetting("pairing", pairing);
  for (const key of /** @type {const} */ (["cursor", "moved"])) await setSetting(key, {});
  await setSetting("passes", []);
  return setSetting("pairing", { prefix: game.world.id });
}
