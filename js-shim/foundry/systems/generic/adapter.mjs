// Any game system that has no adapter of its own. A caster's magic is typed into a form and kept in the actor's flags.
/** @import { Adapter } from "../../adapter" */
import { figure } from "../../../core/words.mjs";
import { isManaged, PENALTY_ID } from "../../casters.mjs";
import { on, t } from "../../foundry.mjs";
import { conditions } from "./conditions.mjs";
import { rehearsal } from "./rehearsal.mjs";
import { isCaster, read, updates } from "./sheet.mjs";

const ICON = "fa-solid fa-wand-sparkles";
/** Foundry's own statuses, by their name in a `situation`. */
const HINDERING = { paralysis: "paralysed", silence: "silenced" };

/** @param {ActorDoc} actor */
const label = (actor) => (isManaged(actor) ? t("Button.cast") : t("Window.SetUp"));

/** @param {ActorDoc} actor */
async function open(actor) {
  if (isManaged(actor)) (await import("./cast-window.mjs")).openCast(actor);
  else await (await import("./sheet-window.mjs")).openSheet(actor);
}

/** The header is the one part that every system's sheet has. @param {{actor?: ActorDoc}} sheet @param {object[]} buttons */
function addHeaderButton({ actor }, buttons) {
  if (!actor?.isOwner || actor.pack) return;
  const [name, press] = ["spellbridge-cast", () => open(actor)];
  // The older sheets read `class` and `onclick`, and the newer `action` and `onClick`.
  buttons.unshift({ label: label(actor), icon: ICON, class: name, onclick: press, action: name, onClick: press });
}

/** @param {{actor?: ActorDoc}} hud @param {HTMLElement} element */
function addHudButton({ actor }, element) {
  if (!actor?.isOwner || !isManaged(actor)) return;
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "control-icon spellbridge-cast",
    ariaLabel: label(actor),
    innerHTML: `<i class="${ICON}" inert></i>`,
    onclick: () => open(actor),
  });
  button.dataset.tooltip = label(actor);
  element.querySelector(".col.right")?.append(button);
}

/** @type {Adapter} */
export default {
  install() {
    on("getActorSheetHeaderButtons", addHeaderButton);
    on("getHeaderControlsActorSheetV2", addHeaderButton);
    on("renderTokenHUD", addHudButton);
  },
  isCaster,
  read,
  usesOffers: true,
  request(actor, { type }) {
    if (!["cast", "quote", "use_ability"].includes(type)) return {};
    const hindrances = Object.entries(HINDERING).filter(([id]) => actor.statuses.has(id));
    return { situation: Object.fromEntries(hindrances.map(([, key]) => [key, true])) };
  },
  conditions,
  rehearsal,
  updates,
  // The system's rolls cannot be reached, so the effect changes nothing, and its name says what to take off.
  penalty: {
    documentName: "ActiveEffect",
    data: (penalty, { name }) => ({ name: `${name} ${figure(penalty)}` }),
    on(actor) {
      const effect = actor.effects.get(PENALTY_ID);
      return effect && !effect.disabled ? -Number(effect.name.match(/\d+$/)?.[0] ?? 0) : 0;
    },
  },
};
