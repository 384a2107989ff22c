// A pass is the GM's permission for one cast: to go past its refusals, or to be free.
/** @import { Entry } from "../../core/protocol" */
/** @import { Intent } from "../adapter" */
import { actorOf } from "../caster-ids.mjs";
import { nameOf } from "../casters.mjs";
import { html, ownersOf, setSetting, setting, t } from "../foundry.mjs";
import { idFrom, notice, post } from "./chat.mjs";
import { write } from "./writes.mjs";

/** Whispers a player's refusal to the GMs, with a button. @param {ActorDoc} actor @param {Intent} intent @param {{nonce: string, user: UserDoc, reason: string}} refusal */
export async function offerPass(actor, intent, { nonce, user, reason }) {
  const request = JSON.stringify({ type: "pass", item: intent.item, name: intent.name, user: user.id });
  const more = html`<div class="sb-gm"><button type="button" data-sb-request="${request}">${t("Button.waive")}</button></div>`;
  const text = t("Refused.Gm", { name: nameOf(actor), what: intent.name, reason });
  await write(text, () => post(notice(idFrom(nonce, "deny"), text, { more, actor })));
}

/** Lets the actor's next cast of `item` past its refusals, or makes her next spell `free`. @param {ActorDoc} actor @param {Intent} intent @param {string} id */
export async function givePass(actor, { item, name, user, free }, id) {
  const pass = { id, uuid: actor.uuid, item, free: Boolean(free) };
  const others = setting("passes").filter((each) => each.uuid !== pass.uuid || each.item !== item);
  await write(t("Write.Pass"), () => setSetting("passes", [...others, pass]));
  const text = t(free ? "Notice.Free" : "Notice.Waived", { name: nameOf(actor), what: name });
  const also = user ? [String(user)] : ownersOf(actor).map((owner) => owner.id);
  await write(text, () => post(notice(idFrom(id, "pass"), text, { also })));
}

/** A pass ends with the cast that used it, or with its caster's next rest. @param {Entry[]} entries */
export async function dropUsedPasses(entries) {
  const rested = entries.map(({ kind, caster }) => kind === "rest" && caster && actorOf(caster.id)?.uuid);
  const passes = setting("passes");
  const kept = passes.filter(
    ({ id, uuid }) => !rested.includes(uuid) && !entries.some(({ origin }) => origin?.pass?.includes(id)),
  );
  if (kept.length < passes.length) await write(t("Write.Pass"), () => setSetting("passes", kept));
}
