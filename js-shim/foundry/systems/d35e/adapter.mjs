// D&D 3.5, whose system id is `D35E`.
/** @import { Adapter } from "../../adapter" */
/** @import { Actor } from "./types" */
import { wrap } from "../../foundry.mjs";
import { updatesOf } from "../third-edition/sheet-updates.mjs";
import { extendSpellTab } from "../third-edition/spell-tab.mjs";
import { editResource, keepResource } from "../token-bar.mjs";
import { onRenderCard } from "./cards.mjs";
import { interceptCasts, useMagic } from "./casts.mjs";
import { conditions, hideSecretConditions } from "./conditions.mjs";
import { counterOf, manaBooks, requestType } from "./items.mjs";
import { watchMessages } from "./messages.mjs";
import { buff, penaliseRolls, penaltyOn } from "./penalty.mjs";
import { rehearsal } from "./rehearsal.mjs";
import { interceptRests } from "./rests.mjs";
import { HEALTH, read, request, warnings } from "./sheet.mjs";

/** @type {Adapter<Actor>} */
export default {
  majors: [3],
  install() {
    interceptCasts();
    watchMessages();
    interceptRests();
    penaliseRolls();
    hideSecretConditions();
    extendSpellTab(useMagic);
    keepResource("game.D35E.ActorPF");
    wrap("game.D35E.ActorPF.prototype.modifyTokenAttribute", editResource);
  },
  onCastCard: onRenderCard,
  isCaster: (actor) =>
    ["character", "npc"].includes(actor.type) && (manaBooks(actor).length > 0 || actor.items.some(requestType)),
  hasPool: (actor) => manaBooks(actor).length > 0,
  read,
  request,
  updates: (actor, changes) => updatesOf(actor, changes, { healthPath: HEALTH, counterOf }),
  penalty: { documentName: "Item", data: buff, on: penaltyOn },
  conditions,
  rehearsal,
  warnings,
};
