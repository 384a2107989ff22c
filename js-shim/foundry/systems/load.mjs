// Picks the adapter for the world's game system, and installs it if it knows this version.
/** @import { Adapter } from "../adapter" */
import { setting, t, warn } from "../foundry.mjs";
import { adapter, setAdapter, setSystemProblem, systemProblem } from "../system.mjs";

/** @type {Record<string, () => Promise<{default: Adapter<any>}>>} By system id; `generic` serves all others. */
const ADAPTERS = {
  D35E: () => import("./d35e/adapter.mjs"),
  dnd5e: () => import("./dnd5e/adapter.mjs"),
  generic: () => import("./generic/adapter.mjs"),
  pf1: () => import("./pf1/adapter.mjs"),
};

/** Whether the system is newer than the adapter, and the GM has not switched Spellbridge on for this version. */
export let needsApproval = false;

/** May be called again. @param {{toRehearse?: boolean}} [options] Installs it for a newer version too. */
export async function installAdapter({ toRehearse = false } = {}) {
  const { id, version } = game.system;
  try {
    const loaded = (await (ADAPTERS[id] ?? ADAPTERS.generic)()).default;
    const major = parseInt(version, 10);
    const { majors = [major] } = loaded;
    const isNewer = major > Math.max(...majors);
    const isAccepted = !loaded.majors || majors.includes(major) || (isNewer && setting("approvedVersion") === version);
    needsApproval = isNewer && !isAccepted;
    const supported = majors.map((each) => `${each}.x`).join(" and ");
    const problem = [t("Error.Version", { id, version, supported }), ...(isNewer ? [t("Error.Newer")] : [])].join(" ");
    if (!adapter && (isAccepted || (isNewer && toRehearse))) {
      loaded.install();
      setAdapter(loaded);
    }
    setSystemProblem(isAccepted ? undefined : problem);
  } catch (error) {
    setSystemProblem(t("Error.Load", { reason: /** @type {Error} */ (error).message }));
    // The GM cannot see that this one browser has stopped paying.
    if (!game.user.isGM) warn(String(systemProblem), { permanent: true });
  }
}
