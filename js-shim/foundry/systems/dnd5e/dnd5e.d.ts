// The fields of dnd5e's documents that the adapter reads. Types only: no browser loads this file.
import type { Mode } from "../../adapter.d.ts";

interface Slot {
  value: number;
  max?: number;
  level?: number;
}

interface ActorSystem {
  abilities: Record<string, { value: number }>;
  attributes: {
    hp: { value: number; effectiveMax: number; temp: number | null };
    exhaustion: number;
    spellcasting?: string;
    /** Only an NPC has a `level` here. */
    spell?: { level?: number };
  };
  /** Groups and vehicles have no slots. */
  spells?: Record<string, Slot | undefined>;
}

export interface Actor extends ActorDoc<ActorSystem, Item> {
  flags: ActorDoc["flags"] & {
    dnd5e?: { isPolymorphed?: boolean; originalActor?: string; previousActorIds?: string[] };
  };
  _source: { system: { attributes: { exhaustion: number } } };
  effects: DocCollection<Effect>;
  concentration: { effects: Set<Effect> };
  constructor: { computeClassProgression(progression: Fields, characterClass: Item, options: Fields): void };
  /** Version 5 only. */
  addRollExhaustion(parts: string[], data: { exhaustion: number }): void;
  rollSavingThrow(config: Fields, dialog: Fields, message: Fields): Promise<D20Roll[] | null>;
  longRest(config: Fields): Promise<unknown>;
}

interface D20Roll {
  total: number;
  dice: { total: number }[];
}

export interface Effect extends EffectDoc {
  flags: EffectDoc["flags"] & { dnd5e?: { item?: { id?: string } } };
  /** Foundry 14 keeps the changes in `system`. */
  changes: { value: unknown }[];
  system: { changes: { value: unknown }[] };
  showIcon?: number;
}

/** Each type of item has only some of these. */
interface ItemSystem {
  activities?: DocCollection<Activity>;
  level: number;
  levels: number;
  properties: Set<string>;
  duration?: { units?: string; value?: number | string | null };
  /** Since version 5.1. */
  method?: string;
  /** Version 5.0 only. */
  preparation?: { mode?: string; prepared?: boolean };
  /** Since version 5.3. */
  classIdentifier?: string;
  sourceClass?: string;
}

export interface Item extends ItemDoc<ItemSystem> {
  actor: Actor;
  identifier: string;
  spellcasting?: { type?: string; ability?: string; preparation?: { formula?: string } };
}

/** Something that an activity consumes. */
export interface Target {
  type: string;
  target?: string;
  /** A formula. A negative result gives something back. */
  value: string;
  resolveLevel(options: { config: Usage }): number;
  resolveCost(options: { config: Usage }): Promise<{ total: number }>;
}

export interface Activity {
  id: string;
  name: string;
  actor: Actor;
  /** During a use, this is a clone of the actor's item. */
  item: Item;
  canUse?: boolean;
  requiresConcentration: boolean;
  requiresSpellSlot: boolean;
  consumption: { spellSlot: boolean; targets: Target[] };
  attack?: { flat?: boolean };
  getLinkedActivity(relativeUuid?: string): Activity | null;
  use(usage: Fields, dialog: Fields): Promise<unknown>;
  _prepareUsageUpdates(usage: Usage): Promise<object | false>;
}

/** Which of an activity's targets are consumed: all, none, or those at these indexes. */
export type Ticked = boolean | number[];

/** The choices of one use, which dnd5e's dialog changes in place. */
export interface Usage {
  /** A card's Consume button gives `true`. */
  consume?: boolean | { action?: boolean; resources?: Ticked; spellSlot?: boolean };
  /** Present if an item or a feature casts the spell, and so pays for it. */
  cause?: { activity?: string; resources?: Ticked };
  spell?: { slot?: string };
  scaling?: number | false;
  concentration?: { begin?: boolean };
}

/** dnd5e's settings for a message that it will post. */
export interface MessageConfig {
  data?: Fields;
  rollMode?: string;
}

/** What a use changed, as its card records it for a refund. */
export interface Deltas {
  actor?: { keyPath: string; delta: number }[];
}

export interface RollConfig {
  subject?: Activity;
  event?: Event;
  rolls: { parts?: string[] }[];
}

/** What a cast's later rolls inherit from it. */
export interface CastTerms {
  penalty: number;
  mode?: Mode;
}
