// The penalty and the other statuses of a standing, as buffs and effects on an actor.
/** @import { Standing, Status } from "../../core/protocol" */
import { nameOf, PENALTY_ID } from "../casters.mjs";
import { flag, html, isFoundry14, MODULE, ours, t } from "../foundry.mjs";
import { adapter } from "../system.mjs";
import { isSystemCondition } from "./conditions.mjs";
import { write } from "./writes.mjs";

/** @typedef {Fields & {name?: string, flags?: BaseDoc["flags"], statuses?: string[], changes?: {mode: number}[]}} Data */

/** @type {Record<string, string>} */
const ICONS = { deficit: "degen", lasting: "aura", slow: "anchor", condition: "downgrade" };
const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const [NEVER_SHOW_ICON, ALWAYS_SHOW_ICON] = [0, 2];
const STATUS_PREFIX = "sbStatus";

/** @param {{id: string}} document */
export const isOurDocument = ({ id }) => id === PENALTY_ID || id.startsWith(STATUS_PREFIX);

/** The description says how to remove it, since it stays behind if the module is switched off. @param {Status} status */
const described = (status) => ({ ...status, text: `${status.text} ${t("Status.Leftover")}` });

/** @param {Status} status @param {string} name @returns {Data} */
const look = ({ id, kind, text, secret }, name) => ({
  name,
  img: `icons/svg/${ICONS[kind] ?? "aura"}.svg`,
  flags: { [MODULE]: { status: JSON.stringify([id, name, text, Boolean(secret)]) } },
});

/** An effect for this version of Foundry. A secret one has no icon. @param {Status} status @param {Data} data In Foundry 13's form. @returns {Data} */
function effect(status, { changes = [], ...data }) {
  const statuses = status.secret ? [] : [`${MODULE}-${status.kind}`];
  const common = { description: String(html`<p>${described(status).text}</p>`), disabled: false, ...data, statuses };
  if (!isFoundry14()) return { ...common, changes };
  const typed = changes.map(({ mode, ...change }) => ({ ...change, type: CHANGE_TYPES[mode] }));
  return { ...common, system: { changes: typed }, showIcon: status.secret ? NEVER_SHOW_ICON : ALWAYS_SHOW_ICON };
}

/** A document id that is the same in every tab. @param {string} text */
function stableId(text) {
  const hash = [...text].reduce((sum, letter) => Math.imul(sum ^ letter.charCodeAt(0), 16777619), 2166136261);
  return STATUS_PREFIX + (hash >>> 0).toString(16).padStart(8, "0");
}

/**
 * Creates, updates or deletes one embedded document, so that it is as wanted. Returns whether it had to.
 * @param {ActorDoc} actor
 * @param {{type: string, id: string, data: Data | undefined, isInForce: () => boolean}} wanted
 */
async function ensure(actor, { type, id, data, isInForce }) {
  const present = (type === "Item" ? actor.items : actor.effects).get(id);
  if (data ? present && flag(present, "status") === flag(data, "status") && isInForce() : !present) return false;
  await write(t("Write.Status", { name: nameOf(actor), status: (data ?? present)?.name }), () => {
    if (!data) return actor.deleteEmbeddedDocuments(type, [id], ours());
    if (present) return present.update(data, ours());
    return actor.createEmbeddedDocuments(type, [{ ...data, _id: id }], { keepId: true, ...ours() });
  });
  return true;
}

/** Sets the one document that carries the general penalty. Returns whether it had to. @param {ActorDoc} actor @param {Standing | undefined} standing */
export async function showPenalty(actor, standing) {
  if (!adapter.penalty) return false;
  const { documentName: type, data: dataFor, on } = adapter.penalty;
  const { penalty = 0, statuses = [] } = standing ?? {};
  const status = statuses.find(({ kind }) => kind === "deficit");
  // The name holds no figure, because pf1 does not rename a buff's token icon.
  let data = status && { ...look(status, status.name), ...dataFor(penalty, described(status)) };
  if (status && data && type === "ActiveEffect") data = effect(status, data);
  return ensure(actor, { type, id: PENALTY_ID, data, isInForce: () => on(actor) === penalty });
}

/** @param {ActorDoc} actor @param {Standing | undefined} standing */
export async function showStatuses(actor, standing) {
  /** @type {Map<string, Data>} */
  const wanted = new Map();
  for (const status of standing?.statuses ?? []) {
    if ((status.kind === "deficit" && adapter.penalty) || isSystemCondition(status)) continue;
    const name = status.kind === "slow" ? t("Status.slow") : status.name;
    wanted.set(stableId(status.id), effect(status, look(status, name)));
  }
  const present = actor.effects.map(({ id }) => id).filter((id) => id.startsWith(STATUS_PREFIX));
  for (const id of new Set([...present, ...wanted.keys()])) {
    const isInForce = () => !actor.effects.get(id)?.disabled;
    await ensure(actor, { type: "ActiveEffect", id, data: wanted.get(id), isInForce });
  }
}
