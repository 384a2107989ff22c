// The fields of Foundry's documents that this module reads, and its settings. Types only: no browser loads this file.
// An adapter extends these with the fields of its own game system, as `ActorDoc<MySystem, MyItem>`.
import type { Cursor } from "../core/host.d.ts";

declare global {
  type Fields = Record<string, unknown>;

  interface DocCollection<T> extends Iterable<T> {
    contents: T[];
    size: number;
    get(id: string | undefined): T | undefined;
    getName(name: string): T | undefined;
    has(id: string): boolean;
    find(test: (each: T) => unknown): T | undefined;
    filter(test: (each: T) => unknown): T[];
    some(test: (each: T) => unknown): boolean;
    map<U>(change: (each: T) => U): U[];
  }

  interface BaseDoc {
    id: string;
    uuid: string;
    documentName: string;
    parent: BaseDoc | null;
    flags: Record<string, Fields | undefined>;
    isOwner: boolean;
    testUserPermission(user: UserDoc, level: "OWNER" | "OBSERVER"): boolean;
    update(changes: Fields, options?: Fields): Promise<unknown>;
    delete(options?: Fields): Promise<unknown>;
    unsetFlag(scope: string, key: string): Promise<unknown>;
  }

  interface UserDoc {
    id: string;
    name: string;
    isGM: boolean;
    active: boolean;
    /** A `Color`, which reads as `#rrggbb`. */
    color?: unknown;
    viewedScene?: string | null;
  }

  interface EffectDoc extends BaseDoc {
    name: string;
    disabled: boolean;
    active: boolean;
    statuses: Set<string>;
  }

  interface ItemDoc<System = object> extends BaseDoc {
    name: string;
    type: string;
    system: System;
    actor: ActorDoc;
  }

  interface ActorDoc<System = object, Item extends ItemDoc = ItemDoc> extends BaseDoc {
    name: string;
    type: string;
    system: System;
    _source: { system: object };
    img?: string | null;
    pack?: string | null;
    hasPlayerOwner: boolean;
    isToken: boolean;
    token: TokenDoc | null;
    statuses: Set<string>;
    items: DocCollection<Item>;
    itemTypes: Record<string, Item[]>;
    effects: DocCollection<EffectDoc>;
    getRollData(): Fields;
    getDependentTokens(options?: { linked?: boolean }): TokenDoc[];
    getActiveTokens(): { renderFlags?: { set(flags: Fields): void } }[];
    toggleStatusEffect(id: string, options?: { active?: boolean }): Promise<unknown>;
    createEmbeddedDocuments(type: string, data: Fields[], options?: Fields): Promise<unknown>;
    updateEmbeddedDocuments(type: string, changes: Fields[], options?: Fields): Promise<unknown>;
    deleteEmbeddedDocuments(type: string, ids: string[], options?: Fields): Promise<unknown>;
  }

  interface TokenDoc extends BaseDoc {
    name: string;
    hidden: boolean;
    actorId: string;
    actorLink: boolean;
    actor: ActorDoc | null;
    parent: SceneDoc;
    _source: { delta?: { flags?: BaseDoc["flags"] } | null };
  }

  interface SceneDoc extends BaseDoc {
    name: string;
    active: boolean;
    tokens: DocCollection<TokenDoc>;
  }

  interface CombatDoc extends BaseDoc {
    active: boolean;
    started: boolean;
    round: number;
    combatant?: { actor: ActorDoc | null };
    combatants: DocCollection<{ actor: ActorDoc | null }>;
  }

  interface MessageDoc extends BaseDoc {
    author: UserDoc | null;
    content: string;
    speaker: { actor?: string | null };
    whisper: string[];
    blind: boolean;
    isContentVisible: boolean;
  }

  interface AssumeHookRan {
    ready: never;
  }

  interface SettingConfig {
    "spellbridge.links": Record<string, { address?: string; token?: string }>;
    "spellbridge.cursor": Partial<Cursor>;
    /** `world` is the id of the world that wrote this, and `prefix` begins the id of each of its casters. */
    "spellbridge.pairing": { world?: string; prefix?: string; versions?: string; handedBack?: boolean };
    /** The caster id of each unlinked token whose id does not follow from its uuid, because it was moved. */
    "spellbridge.moved": Record<string, string>;
    /** By caster id, the id of the fight whose rounds she follows. */
    "spellbridge.fights": Record<string, string>;
    /** Some of the table's house rules, for browsers that have no link to the daemon. */
    "spellbridge.rules": { preset?: string; [key: string]: unknown };
    /** A version of the game system that is newer than the adapter, and that the GM switched on after a rehearsal. */
    "spellbridge.approvedVersion": string;
    "spellbridge.leftOut": string[];
    /** The GM's permission for one cast: to waive the refusals of `item`, or to cast for free. */
    "spellbridge.passes": { id: string; uuid: string; item?: string; free?: boolean }[];
    "spellbridge.npcs": boolean;
    "spellbridge.abilities": boolean;
  }
}
