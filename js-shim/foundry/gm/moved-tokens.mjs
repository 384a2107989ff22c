// An unlinked token is moved to another scene by making it anew and deleting the old one. The new token then takes over
// the old one's caster. Until the old one is deleted, it cannot be told from a copy, which is a new creature.
import { randomId } from "../../core/connection.mjs";
import { casterId, casterIdAt, idPrefix } from "../caster-ids.mjs";
import { nameOf } from "../casters.mjs";
import { actorAt, flag, jsonFlag, jsonFlagUpdate, MODULE, ours, setSetting, setting, t } from "../foundry.mjs";
import { debtsOf } from "../owed.mjs";
import { standings } from "./known-casters.mjs";
import { write } from "./writes.mjs";

/** Within one scene, a copy replaces its original only if that is deleted at once. */
const AT_ONCE_MS = 5000;

/** @param {string} uuid */
const sceneOf = (uuid) => uuid.split(".")[1];

/** If these change after a copy was made, the original has played on as a creature of its own. @param {string} uuid */
function figuresAt(uuid) {
  const standing = standings.get(casterIdAt(uuid))?.standing;
  return JSON.stringify([standing?.pools, standing?.hp]);
}

/** Whether the actor could take over the caster of the token at this uuid. @param {ActorDoc} actor @param {unknown} uuid @returns {uuid is string} */
const couldReplace = (actor, uuid) =>
  actor.isToken &&
  !standings.get(casterId(actor))?.standing &&
  typeof uuid === "string" &&
  uuid !== actor.uuid &&
  uuid.endsWith(`.Actor.${actor.id}`);

/** The GM's choices about a token go by its uuid. @param {string} from @param {string} to */
async function moveChoices(from, to) {
  const [leftOut, passes] = [setting("leftOut"), setting("passes")];
  const moved = (/** @type {string} */ uuid) => (uuid === from ? to : uuid);
  if (leftOut.includes(from)) await setSetting("leftOut", leftOut.map(moved));
  const movedPasses = passes.map((pass) => ({ ...pass, uuid: moved(pass.uuid) }));
  if (passes.some(({ uuid }) => uuid === from)) await setSetting("passes", movedPasses);
}

/** Gives the actor the caster of the deleted token at `from`, with its debts. @param {ActorDoc} actor @param {string} from */
export async function replaceToken(actor, from) {
  if (!couldReplace(actor, from) || actorAt(from)) return;
  const what = t("Write.Moved", { name: nameOf(actor) });
  // The old uuid gets a new id, in case its deletion is undone or it is pasted a second time.
  const moved = { ...setting("moved"), [actor.uuid]: casterIdAt(from), [from]: idPrefix() + randomId() };
  await write(what, () => moveChoices(from, actor.uuid));
  if (!setting("moved")[actor.uuid]) await write(what, () => setSetting("moved", moved));
  const debts = debtsOf(actor, from).map(([nonce]) => [`flags.${MODULE}.owed.${nonce}.uuid`, actor.uuid]);
  const update = {
    ...Object.fromEntries(debts),
    ...jsonFlagUpdate("standing", { ...jsonFlag(actor, "standing"), uuid: actor.uuid }),
    ...jsonFlagUpdate("copied", {}),
  };
  await write(what, () => actor.update(update, ours()));
}

/** Looks at a token that may have been made from another, whose flags it then has. @param {ActorDoc} actor */
export async function recogniseToken(actor) {
  const copied = jsonFlag(actor, "copied");
  if (copied.uuid === actor.uuid) {
    if (!couldReplace(actor, copied.from) || copied.figures !== figuresAt(copied.from)) return;
    const isMove = sceneOf(copied.from) !== sceneOf(actor.uuid) || Date.now() - copied.at < AT_ONCE_MS;
    if (isMove) await replaceToken(actor, copied.from);
    return;
  }
  const debts = Object.values(flag(actor, "owed") ?? {}).map((debt) => debt?.uuid);
  const from = [jsonFlag(actor, "standing").uuid, ...debts].find((uuid) => couldReplace(actor, uuid));
  if (!from) return;
  if (!actorAt(from)) return replaceToken(actor, from);
  const update = {
    ...jsonFlagUpdate("standing", {}),
    ...jsonFlagUpdate("copied", { uuid: actor.uuid, from, figures: figuresAt(from), at: Date.now() }),
  };
  await write(t("Write.Moved", { name: nameOf(actor) }), () => actor.update(update, ours()));
}
