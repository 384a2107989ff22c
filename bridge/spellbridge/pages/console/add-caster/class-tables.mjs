/** @import { ClassOnOffer, Refusal } from "/js-shim/core/protocol" */
import { ask } from "../daemon.mjs";

/** @type {Promise<{type: "class_tables", classes: ClassOnOffer[]} | Refusal> | undefined} */
let asked;

/** The classes that the daemon has tables for. They are asked for once, or again after a failure. */
export async function classTables() {
  asked ??= ask({ type: "class_tables" });
  const answer = await asked;
  if (answer.type === "error") asked = undefined;
  return answer;
}
