// What the Mod and the extension say to each other. Types only.
import type { Cursor } from "../core/host";
import type {
  AmendForm,
  Change,
  Choice,
  Made,
  Player,
  Pool,
  Request,
  Sheet,
  Spellbook,
  Standing,
} from "../core/protocol";

/** What somebody wants done, for a character that she controls. The daemon decides whether her role may do it. */
export interface Intent {
  id: string;
  /** A `choice` and a `clock` carry their whole request. A `sync` only sends the sheet. */
  type: "cast" | "rest" | "adjust" | "status" | "choice" | "clock" | "sync";
  player?: string;
  gm?: boolean;
  /** What the GM has allowed the player for this cast. */
  granted?: Player["granted"];
  /** The Roll20 character's id, if there is one, and the name by which the console may know the caster. */
  character?: string;
  name?: string;
  secret?: boolean;
  /** The spell's own card is in the chat already. */
  posted?: boolean;
  /** It has waited so long that play has gone on. */
  late?: boolean;
  /** When it was first submitted, so that a late one is counted in its place. */
  made?: Made;
  /** Book it with no further question. */
  forced?: boolean;
  /** The extension has had it, so it may be booked. */
  handed?: boolean;
  /** The spell's name, level and class, as typed or as its card gave them. */
  spell?: string;
  level?: number;
  book?: string;
  /** The id of the daemon's offer, once that is settled. */
  offer?: string;
  /** Typed options, which the offer's form gives a meaning. */
  options?: Record<string, string>;
  /** These go into the request as they are. */
  fields?: Record<string, unknown>;
  /** She has changed a choice on an odds card, so she sees its new price before anything is booked. */
  isChoosing?: boolean;
  /** The terms of the quote that she accepted, which may be "". */
  terms?: string;
  /** Her spellbooks when she cast, by which a late cast is priced. */
  booksThen?: Spellbook[];
  request?: Request;
}

/** An intent with what the Mod knows as it hands it over: the sheet or, failing that, what is wrong with it. */
export interface Job {
  intent: Intent;
  playerName?: string;
  onTurn?: boolean;
  sheet?: Sheet;
  problem?: string;
}

/** Pressing it sends the intent again with `changes`, or with none calls it off. */
export interface Button {
  label: string;
  changes?: Partial<Intent>;
  /** Roll20 asks for this option's value as the button is pressed. */
  asks?: string;
  gm?: boolean;
  /** It begins a row of buttons with this heading. */
  heading?: string;
  /** It is drawn as an alternative, and not as the way forward. */
  secondary?: boolean;
}

export interface Link extends Pick<Button, "label" | "heading" | "secondary" | "gm"> {
  command: string;
}

/** A card, all in plain text. */
export interface CardText {
  who?: string;
  title: string;
  subtitle?: string;
  headline?: string;
  tone?: string;
  lines?: [label: string, text: string][];
  pools?: Pool[];
  entry?: number;
}

/** The answer to an intent that made no entry. */
export interface Reply extends CardText {
  /** The `table` unless the cast is secret, the `asker`, or `both` her and the GM. */
  to: "table" | "both" | "asker";
  /** The caster is the GM's alone. */
  hidden?: boolean;
  /** The caster's true figures are not those that the table is shown. */
  hasSecrets?: boolean;
  buttons?: Button[];
  /** Changes to the intent that hold whichever button is pressed. */
  resume?: Partial<Intent>;
}

export interface EntryCard extends CardText {
  audience: string;
  for_owners?: boolean;
  caster?: string;
  choices: Choice[];
  undoable: boolean;
  amend?: AmendForm;
  /** The true card, where this one is the version for everyone. */
  private?: EntryCard;
}

/** An entry, less what the Mod has no use for. */
export interface Update {
  seq: number;
  key: string;
  summary: string;
  /** The id of the intent that it answers. */
  intent?: string;
  secret?: boolean;
  player?: string;
  posted?: boolean;
  works?: boolean;
  spellPenalty?: number;
  casters: Standing[];
  changes: Change[];
  cards: EntryCard[];
}

/** With neither, everyone. */
export interface Audience {
  gm?: boolean;
  players?: (string | undefined)[];
}

/** A card in the chat whose buttons have not been pressed. */
export interface Prompt {
  id: string;
  intent: Intent;
  buttons: Button[];
}

/** What a character's tokens and sheet show. */
export interface Shown {
  penalty: number;
  penaltyName?: string;
  conditions?: string[];
  pool?: Pick<Pool, "value" | "max">;
  markers?: string[];
  /** Version 0.1.0 kept the kinds of status in place of `markers`. */
  kinds?: string[];
  /** False for a caster from the console, whose sheet is left alone. */
  onSheet: boolean;
}

/** The turn tracker as last seen: its entries from the current turn on, and the one that begins a round. */
export interface Fight {
  round: number;
  order: string[];
  first: string;
  hasBegun: boolean;
}

export interface Memory {
  cursor: Cursor | null;
  /** The link that is obeyed, its last frame's number, and how the next link's name must begin. */
  link: string;
  heard: number;
  ticket: string;
  outbox: Intent[];
  prompts: Prompt[];
  shown: Record<string, Shown>;
  /** The spell ids of each character's class, by the id of the sheet's row. */
  spellIds: Record<string, Record<string, string>>;
  fight?: Fight;
}
