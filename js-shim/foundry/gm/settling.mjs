// Books the debts that wait on an actor, in order and once.
/** @import { Debt } from "../owed.mjs" */
import { casterId, requestId } from "../caster-ids.mjs";
import { nameOf } from "../casters.mjs";
import { MODULE, t } from "../foundry.mjs";
import { CAN_WAIT, debtsOf } from "../owed.mjs";
import { idFrom, notice, post } from "./chat.mjs";
import { tabletop } from "./link.mjs";
import { book } from "./requests.mjs";
import { asRefusal, put } from "./sheets.mjs";
import { write } from "./writes.mjs";

export const NONCE = /^[a-zA-Z0-9]{16}$/;
/** Entries that a caster does not do herself, and so do not stop her from taking back the cast before them. */
const BOOKKEEPING = ["put_caster", "clock", "show_caster"];

/** The ids that this tab has settled or cancelled, in case an older ask for one is still in the queue. */
export const settled = new Set();

/** @param {ActorDoc} actor */
export async function settle(actor) {
  for (const [nonce, debt] of debtsOf(actor)) {
    if (!NONCE.test(nonce)) continue;
    // A sheet or a rules file that is at fault can be mended, so the debt goes on waiting.
    if (await put(actor).catch(asRefusal)) return;
    settled.add(requestId(actor, nonce));
    const answer = await bookDebt(actor, nonce, debt);
    if (answer?.type === "error" && answer.code === "house_rules") return;
    await tabletop.catchUp();
    const name = nameOf(actor);
    await write(t("Write.Owed", { name }), async () => {
      if (answer?.type === "error") {
        const what = debt.takesBack ? t("Notice.Rejected") : (debt.intent.name ?? debt.intent.type);
        await post(notice(idFrom(nonce, "owed"), t("Notice.Unsettled", { name, what, reason: answer.message })));
        tabletop.checkLease();
      }
      await actor.unsetFlag(MODULE, `owed.${nonce}`);
    });
  }
}

/** @param {ActorDoc} actor @param {string} nonce @param {Debt} debt */
function bookDebt(actor, nonce, { intent, by, cancelled, takesBack }) {
  if (takesBack || cancelled) return undoLatest(actor, takesBack ?? nonce);
  if (!CAN_WAIT.includes(intent.type) || debtsOf(actor).some(([, later]) => later.takesBack === nonce))
    return undefined;
  return book(actor, intent, nonce, { name: String(by || nameOf(actor)).slice(0, 100), isLate: true });
}

/**
 * Undoes the request if it was booked. An owner can write any debt, so only her caster's latest action is undone.
 * @param {ActorDoc} actor @param {string} nonce
 */
async function undoLatest(actor, nonce) {
  const { entries, undone } = await tabletop.query({ type: "history", limit: 200 });
  const own = entries.filter(({ caster, kind }) => caster?.id === casterId(actor) && !BOOKKEEPING.includes(kind));
  const entry = own.find(({ id }) => id === requestId(actor, nonce));
  if (!entry || undone?.includes(entry.seq)) return undefined;
  const isHersToUndo = entry === own[0] && !["adjust", "decide", "end_spell", "rest"].includes(entry.kind);
  return isHersToUndo
    ? tabletop.request({ type: "undo", request: entry.id })
    : /** @type {const} */ ({ type: "error", code: "refused", message: t("Error.LateCancel") });
}
