// Pathfinder 1st edition.
/** @import { Adapter } from "../../adapter" */
/** @import { Actor } from "./types" */
import { on, wrap } from "../../foundry.mjs";
import { updatesOf } from "../third-edition/sheet-updates.mjs";
import { extendSpellTab } from "../third-edition/spell-tab.mjs";
import { addResource, addResources, editResource } from "../token-bar.mjs";
import { followCards, offerDelivery } from "./cards.mjs";
import { interceptCasts, useMagic } from "./casts.mjs";
import { conditions } from "./conditions.mjs";
import { counterOf, manaBooks, requestType } from "./items.mjs";
import { buff, penaliseBareChecks, penaltyOn } from "./penalty.mjs";
import { rehearsal } from "./rehearsal.mjs";
import { interceptRests } from "./rests.mjs";
import { healthPath, read, request, warnings } from "./sheet.mjs";

/** @type {Adapter<Actor>} */
export default {
  // Version 10 counts domain slots differently and has no `cost` option.
  majors: [11],
  install() {
    interceptCasts();
    interceptRests();
    penaliseBareChecks();
    followCards();
    extendSpellTab(useMagic);
    on("pf1PrepareDerivedActorData", addResource);
    wrap("pf1.documents.actor.ActorPF.prototype.modifyTokenAttribute", editResource);
    addResources();
  },
  onCastCard: offerDelivery,
  isCaster: (actor) =>
    ["character", "npc"].includes(actor.type) && (manaBooks(actor).length > 0 || actor.items.some(requestType)),
  hasPool: (actor) => manaBooks(actor).length > 0,
  read,
  request,
  updates: (actor, changes) => updatesOf(actor, changes, { healthPath: healthPath(actor), counterOf }),
  penalty: { documentName: "Item", data: buff, on: penaltyOn },
  conditions,
  rehearsal,
  warnings,
};
