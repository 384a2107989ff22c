// What the Mod needs of a character sheet. Types only.
import type { Spellbook } from "../../../core/protocol";

/** The prefix of a row's attributes in a repeating section. */
export type Row = `repeating_${string}_`;

/** A character's attributes, of which only `Name` may be read or written. */
export interface SheetAccess<Name extends string = string> {
  character: string;
  has(pattern: RegExp): boolean;
  text(name: Name, part?: "current" | "max"): string;
  number(name: Name, part?: "current" | "max"): number;
  required(name: Name): number;
  optional(name: Name): number | undefined;
  rows(section: string, field: string): Row[];
  newRow(section: string): Row;
  write(name: Name, value: string | number): void;
}

export interface SpellRow {
  row: Row;
  name: string;
  level: number;
  prepared: number;
  duration: string;
}

/** One casting class, as the sheet has it. */
export interface CastingClass {
  /** Its place on the sheet, from 1. */
  place: number;
  name: string;
  casterLevel?: number;
  classLevel?: number;
  /** Any text that begins with the casting ability's first three letters. */
  ability: string;
  slotsAt(level: number): number;
  spells(): SpellRow[];
  casting(spells: SpellRow[]): Spellbook["casting"];
}

/** What a spell's card in the chat says. */
export interface SpellCard {
  character?: string;
  name: string;
  spell: string;
  level?: number;
  book?: string;
}

export interface SheetKind<Name extends string = string, Sheet = SheetAccess<Name>> {
  hp: Name;
  tempHp: Name;
  /** The attribute of each ability score. */
  abilities: Record<NonNullable<Spellbook["ability"]>, Name>;
  recognises(sheet: Sheet): boolean;
  spellCard(template: string, fields: Map<string, string>): SpellCard | undefined;
  /** Whether the card is of something that costs no mana. */
  isSpellLike(sheet: Sheet, card: SpellCard): boolean;
  classes(sheet: Sheet): CastingClass[];
  /** The repeating section of her equipment, and its field for how many she has. */
  gear: { section: string; quantity: string };
  /** As the sheet has them, with any penalty. */
  saves(sheet: Sheet): { fortitude: number; will: number };
  setHp(sheet: Sheet, hp: number): void;
  /** Call before changing a buff or a condition. */
  beforeRecalculating(sheet: Sheet): void;
  /** The penalty that the buff row gives now. */
  penalty(sheet: Sheet): number;
  setPenalty(sheet: Sheet, penalty: number, name: string): void;
  /** The rolls that the buff row cannot reach. */
  unreached(sheet: Sheet): string;
  /** The checkbox of each condition that this sheet applies to rolls, and its value when ticked. */
  conditions(sheet: Sheet): Record<string, [attribute: Name, ticked: string]>;
}
