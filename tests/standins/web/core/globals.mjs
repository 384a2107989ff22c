/** The globals that a module may use. Names that version 13 deprecates are left out. */

import { ActiveEffect, Actor, EFFECT_MODES, Item } from "./actors.mjs";
import { ApplicationV2, DialogV2, FormDataExtended, instances } from "./applications.mjs";
import { applyMode, ChatMessage, enrichHTML, MESSAGE_MODES } from "./chat.mjs";
import { Roll, terms } from "./dice.mjs";
import { Document, OWNERSHIP } from "./document.mjs";
import { Hooks } from "./hooks.mjs";
import { Notifications } from "./interface.mjs";
import { socket } from "./link.mjs";
import { fromUuid, fromUuidSync } from "./operations.mjs";
import { i18n, Setting, settings } from "./settings.mjs";
import { ActorSheet, ActorSheetV2, DocumentSheetV2 } from "./sheets.mjs";
import * as utils from "./utils.mjs";
import { Combat, Combatant, Macro, ROLES, Scene, TokenDocument, User } from "./world.mjs";

const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  Macro,
  Scene,
  Setting,
  TokenDocument,
  User,
};

function createGame({ generation, userId, system, worldId }) {
  const build = { 13: 351, 14: 367 }[generation];
  const version = `${generation}.${build}`;
  return {
    release: { generation, build, version },
    version,
    view: location.pathname.slice(1),
    world: { id: worldId, title: "Crossroads" },
    system: { id: system },
    modules: new utils.Collection(),
    collections: new utils.Collection(),
    model: {},
    ready: false,
    userId,
    i18n,
    settings,
    socket,
    time: {
      get worldTime() {
        return settings.get("core", "time");
      },
      advance: (delta, options) => settings.set("core", "time", game.time.worldTime + delta, options),
    },
    /** Null during `init`. */
    get user() {
      return this.users?.get(userId) ?? null;
    },
    get combat() {
      return this.combats?.find((combat) => combat.active) ?? null;
    },
  };
}

function installChatModes(generation) {
  if (generation >= 14) {
    settings.register("core", "messageMode", { default: "public" });
    // The old key is still registered, and says nothing.
    settings.register("core", "rollMode", { default: null });
    ChatMessage.applyMode = (data, mode) => applyMode(data, mode ?? settings.get("core", "messageMode"));
  } else {
    settings.register("core", "rollMode", { default: "publicroll" });
    ChatMessage.applyRollMode = (data, mode) =>
      applyMode(data, MESSAGE_MODES[mode === "roll" ? settings.get("core", "rollMode") : mode]);
  }
}

export function installGlobals(world) {
  const CONST = {
    ACTIVE_EFFECT_MODES: EFFECT_MODES,
    CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
    DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
    DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP,
    USER_ROLES: ROLES,
    ...(world.generation >= 14 && { ACTIVE_EFFECT_SHOW_ICON: { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 } }),
  };
  const CONFIG = {
    ...Object.fromEntries(Object.values(documents).map((Class) => [Class.documentName, { documentClass: Class }])),
    Dice: { rolls: [Roll] },
    time: { roundTime: 0, turnTime: 0 },
    sounds: { dice: "sounds/dice.wav" },
    statusEffects: ["dead", "unconscious", "prone"].map((id) => ({ id, name: id, img: `icons/svg/${id}.svg` })),
  };
  const foundry = {
    CONST,
    abstract: { Document },
    applications: {
      api: { ApplicationV2, DialogV2, DocumentSheetV2 },
      instances,
      sheets: { ActorSheetV2 },
      ux: { FormDataExtended, TextEditor: { enrichHTML, implementation: { enrichHTML } } },
    },
    appv1: { sheets: { ActorSheet } },
    dice: { Roll, terms },
    documents,
    helpers: { Hooks },
    utils: { ...utils, fromUuid, fromUuidSync },
  };
  Object.assign(globalThis, documents, { CONFIG, CONST, foundry, Hooks, Roll, fromUuid, fromUuidSync });
  globalThis.getDocumentClass = (name) => CONFIG[name].documentClass;
  globalThis.game = createGame(world);
  globalThis.canvas = { ready: false, scene: null };
  globalThis.ui = { notifications: new Notifications() };
  Math.clamp = (value, lowest, highest) => Math.min(highest, Math.max(value, lowest));
  installChatModes(world.generation);
}
