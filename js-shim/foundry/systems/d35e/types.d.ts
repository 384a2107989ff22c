// The fields and methods of D35E 3 that this adapter uses. No browser loads this file.
import type { CommonActorData, CommonBook, CommonItem, CommonItemData } from "../third-edition/types.d.ts";

export interface Book extends CommonBook {
  spellcastingType?: string | null;
  usePowerPoints?: boolean;
  hasSpecialSlot?: boolean;
  cl?: { total?: number };
  /** Levels of a prestige class that add to this book. */
  bonusPrestigeCl?: number | string;
}

export interface ItemData extends CommonItemData {
  actionType?: string;
  activation?: { type?: string };
  range?: { units?: string };
  target?: { value?: string };
  save?: { dc?: number | string; type?: string; description?: string };
  spellDuration?: string;
  spellArea?: string;
  spellEffect?: string;
  clOffset?: number;
  isPower?: boolean;
  /** The copy that fills the domain or school slot. */
  specialPrepared?: boolean;
  preparation: { mode?: string; preparedAmount?: number | null; maxAmount?: number | null };
  uses?: { per?: string | null; autoDeductCharges?: boolean; allowMultipleUses?: boolean; rechargeFormula?: string };
  linkedChargeItem?: { id?: string | null };
  recharge?: { enabled?: boolean };
  requiresPsionicFocus?: boolean;
  /** Of a feature that is a school or a domain. */
  spellSpecializationName?: string;
  spellSpecialization?: { isDomain?: boolean };
  /** Of a psionic class. */
  powerPointBonusBaseAbility?: string;
  /** Of a buff: each has a formula, a category and a target. */
  changes?: string[][];
}

export interface UseOptions {
  skipDialog?: boolean;
  /** The spell that is cast in place of the one that is used. */
  replacementId?: string;
  rollModeOverride?: string | null;
}

export interface RollData {
  attributes: { attack: Fields };
  featAttackBonusList?: { value: number; sourceName: string }[];
}

/** The dialog's form, which older versions wrap in jQuery. It is null when the dialog was skipped. */
export type Form = HTMLElement | HTMLElement[] | null;
export type RollArguments = [
  full: boolean,
  form: Form,
  temporary: boolean,
  actor: Actor,
  data: RollData,
  isFree: boolean,
];
export type RollAttack = (...args: RollArguments) => Promise<{ rolled: boolean; rollData: RollData }>;

export interface ItemUse {
  item: Item;
  rollAttack: RollAttack;
  useAttack(options: UseOptions, actor: Actor, isFree: boolean): Promise<unknown>;
}

export interface Item extends CommonItem {
  system: ItemData;
  actor: Actor;
  uses: ItemUse;
  isCharged: boolean;
  chargeCost: number;
  hasAttack: boolean;
  hasDamage: boolean;
  addCharges(amount: number): Promise<unknown>;
  use(options: UseOptions): Promise<unknown>;
}

interface ActorData extends CommonActorData<Book> {
  attributes: CommonActorData<Book>["attributes"] & { attack: Fields; conditions: Record<string, boolean> };
  /** By tag. */
  classes?: Record<string, { id: string; name: string; level: number } | undefined>;
  details?: { notes?: { value?: string } };
  skills: { coc: { mod: number } };
}

export interface Actor extends ActorDoc<ActorData, Item> {
  refresh(): Promise<unknown>;
  rest(restoreHealth: boolean, restoreDailyUses: boolean, longTermCare: boolean): Promise<unknown>;
  rollAbilityTest(id: string): Promise<unknown>;
}

export interface CheckOptions {
  parts: string[];
  data?: Fields;
  title: string;
  speaker: ChatMessage.SpeakerData;
}

/** A chat message before it is stored. */
export interface NewMessage extends MessageDoc {
  updateSource(changes: Fields): void;
}

/** `game`, with what D35E adds to it. */
export interface Game {
  D35E: { DicePF: { d20Roll(options: CheckOptions): Promise<unknown> } };
}
