// One step that gives the world back to its game system. It needs no link to the daemon, which may be gone for good.
import { isOfThisWorld, unlinkedActors } from "../caster-ids.mjs";
import { nameOf } from "../casters.mjs";
import { choose } from "../dialogs.mjs";
import { actors, flag, html, inform, MODULE, ours, setSetting, setting, t, warn } from "../foundry.mjs";
import { showConditions } from "./conditions.mjs";
import { standings } from "./known-casters.mjs";
import { saveLink, tabletop } from "./link.mjs";
import { isOurDocument } from "./statuses.mjs";

/** What users typed stays: a caster's form, and the GM's answers. So do the ids of spells, for pairing again. */
const FLAGS_OF_PLAY = ["standing", "offers", "owed", "mark", "conditions", "copied"];

/** @param {ActorDoc} actor */
async function clean(actor) {
  await showConditions(actor, [], async (_what, action) => void (await action()));
  const isOurs = (/** @type {EffectDoc} */ effect) =>
    isOurDocument(effect) || [...effect.statuses].some((id) => id.startsWith(`${MODULE}-`));
  for (const document of [...actor.items.filter(isOurDocument), ...actor.effects.filter(isOurs)])
    await document.delete(ours());
  for (const document of [actor, ...actor.items]) {
    for (const key of FLAGS_OF_PLAY) if (flag(document, key) !== undefined) await document.unsetFlag(MODULE, key);
  }
}

/** Takes this world's casters off the overlays. Their spending is kept, in case the world is paired again. */
async function removeCasters() {
  for (const [id, { standing }] of standings) {
    if (standing && isOfThisWorld(id)) await tabletop.request({ type: "remove_caster", caster: id, keep: true });
  }
}

export async function handBack() {
  const content = html`<p>${t("HandBack.What")}</p><p>${t("HandBack.Then")}</p>`;
  if (!(await choose(t("Button.handBack"), content, ["cancel", "handBack"], { width: 460 }))) return;
  if (tabletop.acting) await tabletop.run(removeCasters);
  // This stops every GM's tab from acting, and every player's from sending casts.
  await setSetting("pairing", { ...setting("pairing"), world: game.world.id, handedBack: true });
  await saveLink({ token: "" });
  await tabletop.run();

  const failed = [];
  // Base actors come first, since unlinked tokens inherit from them.
  for (const actor of [...actors(), ...unlinkedActors(() => true)]) {
    try {
      await clean(actor);
    } catch (error) {
      failed.push(`${nameOf(actor)} (${/** @type {Error} */ (error).message})`);
    }
  }
  if (failed.length) warn(t("HandBack.Failed", { names: failed.join(", ") }), { permanent: true });
  else inform(t("HandBack.Done"));
}
