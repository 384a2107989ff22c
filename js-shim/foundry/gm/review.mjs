// What a form on an actor needs from the daemon.
/** @import { Review } from "../packets" */
import { casterId } from "../caster-ids.mjs";
import { isManaged, nameOf } from "../casters.mjs";
import { t } from "../foundry.mjs";
import { tabletop } from "./link.mjs";
import { asRefusal, put, report, sheetProblems } from "./sheets.mjs";

/** @param {ActorDoc} actor Need not be a caster yet. @returns {Promise<Review>} */
export async function review(actor) {
  const id = casterId(actor);
  const refusal = isManaged(actor) ? await put(actor).catch(asRefusal) : undefined;
  if (!refusal && sheetProblems.delete(id)) report();
  const { rules, casters } = await tabletop.query({ type: "state" });
  return {
    type: "review",
    foci: rules.foci ?? [],
    figures: refusal ? undefined : casters.find(({ standing }) => standing.id === id)?.figures,
    fault: refusal?.message.replace(t("Error.Sheet", { name: nameOf(actor), reason: "" }), ""),
  };
}
