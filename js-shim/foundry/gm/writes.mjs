// What happens when the world refuses a write.
import { randomId, Unreachable } from "../../core/connection.mjs";
import { t, warn } from "../foundry.mjs";
import { notice, post } from "./chat.mjs";
import { commit } from "./link.mjs";

const TRIES = 3;
/** @type {Map<string, number>} */
const failures = new Map();

/**
 * A failure is thrown, so that the work is tried again. One that keeps failing is reported and skipped, so that the game goes on.
 * @param {string} what Words for the GM, which also tell one write from another.
 * @param {() => Promise<unknown>} action
 */
export async function write(what, action) {
  try {
    await commit(action);
    failures.delete(what);
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    const count = (failures.get(what) ?? 0) + 1;
    failures.set(what, count);
    if (count < TRIES) throw error;
    const text = t("Notice.Refused", { what, reason: /** @type {Error} */ (error).message });
    if (count === TRIES) await post(notice(randomId(), text)).catch(() => warn(text));
  }
}
