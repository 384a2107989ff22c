// What a game system's adapter gives the module. Types only: no browser loads this file.
//
// An adapter is the default export of `systems/<id>/adapter.mjs` and is named in `systems/load.mjs`. Its texts are in
// `systems/<id>/en.json`. It reads sheets, intercepts casts and rests, and says how a change is written. It never writes
// an entry's effects itself, holds no rule arithmetic and never talks to the daemon. From the common layer it may import:
//
//   casting.mjs       perform(actor, intent, {whenRunning}?)  a whole cast, use of an ability or `regain`
//                     submit(actor, intent)                   any other request, such as a `recall` or an `end_spell`
//   owed.mjs          rest(actor, {length} | {hours}?)        a long, short or hourly rest
//                     takeBack(actor, verdict.id)             for a cast that the system or a module rejected afterwards
//   running.mjs       runningOf(actor, spellId)               the cast of that spell that is still running, if any
//   privacy.mjs       modeFor(actor, mode?)                   who may see what she does now
//   casters.mjs       isManaged(actor), standingOf(actor), tableRules()
//   sheet-errors.mjs  need(value, path), SheetError, askOnce(actor, question)
//   spell-ids.mjs     spellId(item)                           stays the same when a spell is renamed after a cast
//   sheet-panel.mjs   showPanel(actor, element)               pools, choices and lasting spells, for a sheet
//   dialogs.mjs       choose(...), radios(...)
//   foundry.mjs       t(key, data), html`...`, messageMode(), wrap(path, wrapper), on(hook, listener), ours()
//   systems/shared.mjs     hit points, and a cast's own penalty
//   systems/token-bar.mjs  the pool as a token's bar
import type { Change, Sheet, Status } from "../core/protocol.d.ts";

/** Foundry 14's names. `messageMode()` translates those of Foundry 13. */
export type Mode = "public" | "gm" | "blind" | "self";

/**
 * What a user wants, as it crosses Foundry's socket or waits on an actor. It may be forged, so the acting tab reads the
 * spell from the sheet, and the daemon decides which of the other fields this user may send.
 */
export interface Intent {
  /** A request's type, such as `cast`, `use_ability` or `regain`. */
  type: string;
  /** Which spell or ability, in the adapter's own terms: usually an item's id. */
  item?: string;
  /** For dialogs and notices. A continuation's line for the GM is called by it too. */
  name?: string;
  /** Default: the user's present mode. */
  mode?: Mode;
  /** Whatever else `Adapter.request` needs, such as an activity's id. It is not sent to the daemon. */
  details?: Fields;
  /** Any other field is a field of the request: `metamagic`, `extra`, `use`, `discard`, `save` and so on. */
  [field: string]: unknown;
}

export interface Verdict {
  /** False if the spell must stop: cancelled, refused, fizzled, or waiting for a decision. */
  works: boolean;
  /** All that this spell's own rolls take, the general penalty included. 0 or negative. */
  penalty: number;
  outcome?: string;
  /** Who may see the spell's own card and rolls. A continuation is as private as its cast was. */
  mode: Mode;
  /** Names this cast to `takeBack`. It can be kept in a flag. */
  id: string;
  /** Why it was refused, if it was. */
  refusal?: { code: string; message: string };
  /** True if a running spell was used again, so that nothing was paid. */
  continued?: boolean;
}

/** A cast whose spell can be used again without paying. It may still be waiting to be booked. */
export interface RunningSpell {
  id: string;
  spell: string;
  name: string;
  level: number;
  penalty: number;
  mode: Mode;
  /** The `use` that it was cast with. */
  use?: string;
  /** The GM amended a failure to a success, and the spell has not been played yet. */
  unplayed?: boolean;
  /** False for a spell that is listed only until it has been played. */
  repeatable?: boolean;
}

/** What a use of a running spell is: settled by the adapter, or asked with one answer as the default. */
export type WhenRunning = (running: RunningSpell) => "cast" | "continue" | "suggest-cast" | "suggest-continue";

/** Something that the sheet does not say, and that the GM is asked once. The party list lets her change the answer. */
export interface SheetQuestion {
  /** Letters, digits and hyphens. */
  key: string;
  text: string;
  /** The answer is the id of one of these. Without them it is what the GM types. */
  options?: { id: string; name: string }[];
  /** A typed answer that does not match is asked for again. */
  pattern?: RegExp;
  placeholder?: string;
}

/** Absolute values. The common layer makes at most two writes of them, each with the entry's mark. */
export interface Updates {
  /** For `actor.update`. */
  actor?: Fields;
  /** For `actor.updateEmbeddedDocuments("Item", …)`, each with its `_id`. */
  items?: Fields[];
  /** The names of things that the sheet no longer has. The GM is told. */
  missing?: string[];
}

/** The game system's own conditions. The common layer records what it gave, and takes away only that. */
export interface Conditions<Actor> {
  /** Whether the system has this condition. Any other is shown as a plain effect. */
  knows(status: Status): boolean;
  /** How much of it she has, from any source: 0 or 1, or the levels of one that stacks. */
  level(actor: Actor, id: string): number;
  /** The actor's update that sets it, which is written together with the record. Give this or `set`. */
  update?(actor: Actor, id: string, level: number, options: { secret: boolean }): Fields;
  /** Sets it by the system's own method. It is called again when only `secret` changes. */
  set?(actor: Actor, id: string, level: number, options: { secret: boolean }): Promise<unknown>;
  /** The highest level of each condition that stacks. */
  highest?: Record<string, number>;
  /** The milder condition that the system removes when this one is given. It is put back afterwards. */
  replaces?: Record<string, string>;
}

/** The steps of the rehearsal that go through the game system. None may open a dialog. */
export interface Rehearsal<Actor> {
  /** A caster with 100 or more hit points, and a level 1 spell that is prepared at least twice. */
  actorData(): Fields | Promise<Fields>;
  /** Anything that must follow the actor's creation. */
  prepare?(actor: Actor): Promise<unknown>;
  /** Casts that spell as a player would, and resolves when the system has finished. */
  cast(actor: Actor): Promise<unknown>;
  /** Makes a real saving throw, and resolves with all that was added to the die. */
  roll?(actor: Actor): Promise<number>;
  /** A long rest, by the system's own method. */
  rest(actor: Actor): Promise<unknown>;
}

export interface Adapter<Actor extends ActorDoc = ActorDoc> {
  /** The major versions of the system that it knows. A newer one can be switched on after a rehearsal. */
  majors?: number[];

  /** Hook into casts, rests and sheets. Called once in every browser, when the game is ready. */
  install(): void;

  /** A message with a `cast` flag was rendered. */
  onCastCard?(message: MessageDoc, element: HTMLElement): unknown;

  /** Whether the actor has anything for Spellbridge to run. Must be quick and must not throw. */
  isCaster(actor: Actor): boolean;

  /** Whether the actor has a pool, and so is imported with the party. Default: `isCaster`. */
  hasPool?(actor: Actor): boolean;

  /** The sheet as it is now, with saves that leave out our penalty. Runs in any browser. Throws `SheetError`. */
  read(actor: Actor): Omit<Sheet, "id" | "name" | "hidden">;

  /**
   * The fields that come from the sheet, for any request with an `item`: `spellbook`, `spell`, `ability`, `levels`,
   * `free`, `situation`, and a `regain`'s `name`. Runs in any browser. Throws `SheetError`.
   * The common layer adds the anti-magic, silenced, gagged and bound statuses to `situation`.
   */
  request(actor: Actor, intent: Intent): Fields;

  /** True where an intent's `item` is the id of one of the daemon's offers, which then gives the spell. */
  usesOffers?: boolean;

  /** How one entry's changes are written to the shape that she is in. Writes nothing. */
  updates(actor: Actor, changes: Change[]): Updates;

  /** Left out where the system's rolls cannot be reached: the deficit is then a plain status. */
  penalty?: {
    /** The kind of embedded document that carries it. Its id is `PENALTY_ID`. */
    documentName: "Item" | "ActiveEffect";
    /**
     * Its data, but for `_id`, `name` and `img`. An effect's numeric `changes` are translated for Foundry 14, and its
     * icon is hidden if the status is `secret`; an item must hide its own. `status.text` belongs in the description.
     */
    data(penalty: number, status: Status): Fields;
    /** What it takes off rolls at this moment: 0 if it is absent or switched off. */
    on(actor: Actor): number;
  };

  conditions?: Conditions<Actor>;

  /** For a system that changes a creature's shape by copying its actor. `isCaster` must be false for the copies. */
  shapes?: {
    /** The caster that this actor is a shape of, or else the actor itself. */
    casterOf(actor: Actor): Actor;
    /** The shape that she is in now, which takes her damage. */
    current(caster: Actor): Actor;
    /** All her copies, in use or not. Each has her penalty and her statuses. */
    copies(caster: Actor): Actor[];
  };

  rehearsal: Rehearsal<Actor>;

  /** Sentences for the party list and the pre-show check, about figures that look unintended. */
  warnings?(actor: Actor): string[];
}
