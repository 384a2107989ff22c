// The fields and methods of pf1 11 that this adapter uses. No browser loads this file.
import type { Mode, Verdict } from "../../adapter.d.ts";
import type { CommonActorData, CommonBook, CommonItem, CommonItemData } from "../third-edition/types.d.ts";

export interface Book extends CommonBook {
  label?: string;
  inUse?: boolean;
  kind?: string;
  spellPreparationMode: string;
  autoSpellLevelCalculation?: boolean;
  domainSlotValue?: number | null;
  /** `autoSpellLevelTotal` is the class level that its slots are worked out from. */
  cl?: { total?: number; autoSpellLevelTotal?: number };
  spellPoints?: { useSystem?: boolean };
}

interface Uses {
  per?: string;
  autoDeductChargesCost?: string;
  perAttack?: boolean;
  self?: { per?: string };
}

export interface ActionData {
  _id: string;
  name?: string;
  actionType?: string;
  ability?: { attack?: string };
  activation?: { type?: string };
  range?: { units?: string };
  duration?: { units?: string; value?: string };
  target?: { value?: string };
  area?: string;
  effect?: string;
  save?: { type?: string; description?: string; harmless?: boolean };
  damage?: { parts?: unknown[] };
  uses?: Uses;
  conditionals?: unknown[];
}

export interface ItemData extends CommonItemData {
  actions?: ActionData[];
  uses?: Uses;
  domain?: boolean;
  preparation: { value?: number | null; max?: number | null };
}

/** What this adapter keeps with one use of an item. pf1 hands it on among the use's `options`. */
export interface UseNote {
  /** The request to make. A use without one is not booked. */
  type?: string;
  /** The id of the spell whose held charge this use delivers. */
  heldSpell?: string;
  /** The id of the bonded item that casts the spell. */
  magicItem?: string;
  /** The penalty of a use that is not booked. */
  penalty?: number;
  mode?: Mode;
  verdict?: Verdict;
  /** Set once pf1 is past the last point at which a module or a script can reject the use. */
  hasHappened?: boolean;
}

export interface UseOptions {
  actionId?: string;
  cost?: number;
  rollMode?: string;
  skipDialog?: boolean;
  options?: { spellbridge?: UseNote };
}

export interface Item extends CommonItem {
  system: ItemData;
  actor: Actor;
  _source: { system: { actions?: ActionData[]; changes?: { target: string; formula: string }[] } };
  /** Undefined for a spell that belongs to no book. */
  spellbook?: Book;
  spellLevel: number;
  casterLevel: number | null;
  links?: { charges?: unknown };
  defaultAction?: { hasSave: boolean; getDC(): number };
  getDefaultChargeCost(): number;
  use(options?: UseOptions): Promise<unknown>;
}

export interface CheckOptions {
  parts: string[];
  rollMode?: string;
  /** From a card's button: the card's uuid and its spell. From its menu: the card's id. */
  reference?: string;
  item?: Item;
  messageId?: string;
}

export interface Actor extends ActorDoc<CommonActorData<Book>, Item> {
  /** By tag. */
  classes?: Record<string, { name: string } | undefined>;
  getConditionImmunities(): Set<string>;
  /** An object in place of `true` is further data for the condition's effect. */
  setConditions(conditions: Record<string, boolean | Fields>): Promise<unknown>;
  performRest(options: Partial<RestOptions>): Promise<unknown>;
  rollSavingThrow(id: string, options: Fields): Promise<{ rolls: { total: number; dice: { total: number }[] }[] }>;
}

export interface RestOptions {
  restoreHealth: boolean;
  restoreDailyUses: boolean;
  hours: number;
}

export interface ActionUse {
  actor: Actor;
  item: Item;
  action: { id: string };
  shared: {
    rollMode: string;
    /** `sl` is the spell's level as the attack dialog left it. */
    rollData: { sl: number };
    attackBonus: string[];
    useOptions?: UseOptions["options"];
    chatData?: Fields;
  };
}
