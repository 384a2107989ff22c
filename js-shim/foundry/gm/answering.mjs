// The acting tab's answers to what any browser asks.
/** @import { Packet, Reply } from "../packets" */
import { requestId } from "../caster-ids.mjs";
import { isManaged, nameOf } from "../casters.mjs";
import { actorAt, t } from "../foundry.mjs";
import { announce } from "./entries.mjs";
import { tabletop } from "./link.mjs";
import { givePass, offerPass } from "./passes.mjs";
import { ABOUT_THE_TABLE, book } from "./requests.mjs";
import { review } from "./review.mjs";
import { NONCE, settle, settled } from "./settling.mjs";

/** An asker repeats herself each second, so after this long she has stopped waiting. */
const STALE_MS = 5000;
/** When each ask in the queue was last heard. @type {Map<string, number>} */
const heard = new Map();

/** What only Foundry can tell: the daemon checks all else. @param {ActorDoc | undefined} actor @param {Packet} packet @param {UserDoc} user */
function objection(actor, { intent, nonce }, user) {
  if (typeof intent?.type !== "string" || typeof nonce !== "string" || !NONCE.test(nonce)) return t("Error.Request");
  if ([intent.name, intent.mode].some((text) => Object(text) === text)) return t("Error.Request");
  if (ABOUT_THE_TABLE.includes(intent.type)) return undefined;
  if (!actor?.testUserPermission(user, "OWNER")) return t("Error.NotOwner");
  if (intent.type === "pass" && !user.isGM) return t("Error.GmOnly");
  return isManaged(actor) || intent.type === "review" ? undefined : t("Error.Unmanaged", { name: nameOf(actor) });
}

/** @param {Packet} packet @param {UserDoc} user @param {(reply: Reply) => void} send */
export function answer(packet, user, send) {
  if (!tabletop.acting) return false;
  const key = `${user.id} ${packet.ask}`;
  const isQueued = heard.has(key);
  heard.set(key, Date.now());
  if (isQueued) return true;
  const job = async () => {
    if (Date.now() - Number(heard.get(key)) < STALE_MS) await serve(packet, user, send);
  };
  tabletop.run(job).then(() => heard.delete(key));
  return true;
}

/** @param {Packet} packet @param {UserDoc} user @param {(reply: Reply) => void} send */
async function serve(packet, user, send) {
  const { intent, nonce } = packet;
  const actor = actorAt(packet.uuid);
  const message = objection(actor, packet, user);
  if (message) return send({ type: "error", code: "forbidden", message });
  if (actor && intent.type === "review") return send(await review(actor));
  if (actor && isManaged(actor)) await settle(actor);
  if (settled.has(requestId(actor, nonce))) return;
  if (actor && intent.type === "pass") {
    await givePass(actor, intent, nonce);
    return send({ type: "entry", works: true, penalty: 0 });
  }

  const answer = await book(actor, intent, nonce, user);
  if (answer.type === "entry") {
    await announce(answer);
    const { result } = answer;
    const { outcome, works = !outcome || outcome === "cast" } = result ?? {};
    const penalty = result && "spell_penalty" in result ? result.spell_penalty : 0;
    return send({ type: "entry", works, penalty, outcome });
  }
  send(answer);
  if (answer.type !== "error" || !answer.waivable) return;
  if (actor && !user.isGM && ["cast", "use_ability"].includes(intent.type)) {
    await offerPass(actor, intent, { nonce, user, reason: answer.message });
  }
}
