// The parts of Roll20's sandbox and of the browser's extension interface that are used. Types only.

type Bar = `bar${1 | 2 | 3 | 4}`;

interface Roll20Properties {
  campaign: { turnorder: string; initiativepage: string | boolean };
  player: { _displayname: string };
  character: { name: string; controlledby: string; archived: boolean };
  attribute: { _characterid: string; name: string; current: string | number; max: string | number };
  graphic: { represents: string; statusmarkers: string } & Record<
    `${Bar}_${"link" | "value" | "max"}`,
    string | number
  >;
}

interface Roll20Object<Type extends keyof Roll20Properties> {
  id: string;
  get<Name extends keyof Roll20Properties[Type]>(property: Name): Roll20Properties[Type][Name];
  set(values: Partial<Roll20Properties[Type]>): void;
  setWithWorker(values: Partial<Roll20Properties[Type]>): void;
}

type Character = Roll20Object<"character">;
type Token = Roll20Object<"graphic">;

interface ChatMessage {
  type: string;
  content: string;
  playerid: string;
  rolltemplate?: string;
  selected?: { _id: string; _type: string }[];
}

declare const state: { Spellbridge?: object };
declare function on<Subject>(event: string, handler: (subject: Subject) => void): void;
declare function log(text: string): void;
declare function Campaign(): Roll20Object<"campaign">;
declare function findObjs<Type extends keyof Roll20Properties>(
  properties: { _type: Type } & Partial<Roll20Properties[Type]>,
): Roll20Object<Type>[];
declare function getObj<Type extends keyof Roll20Properties>(type: Type, id: string): Roll20Object<Type> | undefined;
declare function createObj(
  type: "attribute",
  properties: Partial<Roll20Properties["attribute"]>,
): Roll20Object<"attribute">;
declare function getAttrByName(character: string, name: string, part?: "current" | "max"): unknown;
declare function playerIsGM(player: string): boolean;
declare function sendChat(speaker: string, text: string, callback?: null, options?: { noarchive: boolean }): void;
declare function onSheetWorkerCompleted(callback: () => void): void;

/** The daemon writes these two at the top of the Mod script. */
declare const SIGNING_KEY: string;
declare const SCRIPT_VERSION: string;

// biome-ignore lint/suspicious/noExplicitAny: the browser's extension types are not installed
declare const chrome: any;
