// What crosses Foundry's socket between a user's browser and the acting tab. Types only: no browser loads this file.
import type { AnyQuote, CastableNow, Choice, Done, Question } from "../core/protocol.d.ts";
import type { Intent, SheetQuestion } from "./adapter.d.ts";

/** `ask` names this question, and `nonce` names the cast, which may take several questions. */
export interface Packet {
  ask: string;
  uuid?: string;
  nonce: string;
  intent: Intent;
}

/** A player reads the reply, so an entry is cut down to what her game system needs. */
export interface Booked {
  type: "entry";
  works: boolean;
  penalty: number;
  outcome?: string;
}

/** The daemon's refusal, or the acting tab's own. */
export interface Refused {
  type: "error";
  code: string;
  message: string;
  waivable?: boolean;
  /** For a button that is out of date: the choices that work now. */
  choices?: Choice[];
  /** What the GM must answer before the sheet can be read. */
  question?: AskedQuestion;
}

/** A `SheetQuestion` as JSON can carry it. */
export type AskedQuestion = Omit<SheetQuestion, "pattern">;

/** For a form on the actor: the table's foci, and the caster's figures or else what is wrong with her sheet. */
export interface Review {
  type: "review";
  foci: string[];
  figures?: [label: string, text: string][];
  fault?: string;
}

export type Reply = Booked | AnyQuote | Question | CastableNow | Done | Refused | Review;
