// What a tabletop gives `Tabletop`. Types only: no browser loads this file.

import type { AnyQuote, CastableNow, Done, Entries, Entry, Question, State } from "./protocol";

interface Answers {
  state: State;
  castable: CastableNow;
  catch_up: Entries;
  history: Entries;
  put_caster: Entry;
}

/** What answers a request of this type, unless it is refused. */
export type AnswerTo<Type> = Type extends keyof Answers ? Answers[Type] : Entry | AnyQuote | Question | Done;

/** The last entry that a tabletop has applied. `run` is new after each restore, when numbers may be used again. */
export interface Cursor {
  seq: number;
  key?: string;
  run: string;
}

/** What a tabletop gives `Tabletop`. All but the first two are called in the queue, under the lease. */
export interface Host {
  /** False while the game cannot be written to, so that another tab gets the lease. */
  canAct(): boolean;
  cursor(): Cursor | null;
  moveCursor(cursor: Cursor): Promise<unknown>;
  /** Must change nothing when given the same entries again. If it throws, it is given them again. */
  apply(entries: Entry[]): Promise<void>;
  /** The cursor does not fit the journal: tell the GM what is being skipped. */
  skip(page: Entries): Promise<void>;
  /** This tab has begun to act, has skipped, or has other rules: read the daemon's state afresh and settle what is owed. */
  takeOver(): Promise<void>;
  /** Some work failed and will be tried again. */
  onError(error: unknown): void;
  /** The connection's state or the lease has changed. */
  onChange(): void;
}
