// The fields that pf1 and D35E keep in the same way, since one grew out of the other. No browser loads this file.

export interface CommonBook {
  name?: string;
  /** The tag of its class. */
  class?: string;
  ability?: string;
  spontaneous?: boolean;
  spells?: Record<string, { max?: number | null } | undefined>;
}

export interface CommonItemData {
  description?: { value?: string };
  quantity?: number;
  /** Of a feature: `ex`, `su` or `sp`. */
  abilityType?: string;
  /** Of a buff. */
  active?: boolean;
  /** This and the rest are a spell's. */
  spellbook: string;
  level: number;
  atWill?: boolean;
  components?: { verbal?: boolean; somatic?: boolean; material?: boolean; focus?: boolean; divineFocus?: number };
  materials?: { value?: string; gpValue?: number };
}

export interface CommonItem extends ItemDoc<CommonItemData> {
  actor: CommonActor;
  /** Copies or uses left. */
  charges: number;
  maxCharges?: number;
  hasAction: boolean;
  toObject(): Fields;
  prepareData(): void;
}

export interface CommonActorData<Book = CommonBook> {
  abilities: Record<string, { total: number | null }>;
  attributes: { hd?: { total: number }; spells?: { spellbooks: Record<string, Book> } };
}

export type CommonActor = ActorDoc<CommonActorData, CommonItem>;

/** The paths at which an item counts its copies or uses, if entries are to spend them. */
export type Counter = { left: string; max: string } | undefined;

/** One way to use a spell, in the same terms for both systems. A D35E spell has exactly one. */
export interface SpellAction {
  id: string;
  /** The action type, such as `msak` for a melee spell attack. */
  type: string;
  /** The casting time's unit, such as `standard` or `minute`. */
  activation: string;
  /** The range's unit, such as `touch` or `personal`. */
  range: string;
  /** As the rules print it, such as "1 round/level". */
  duration: string;
  target: string;
  /** Its area, or else the thing that it creates. */
  area: string;
  /** As the rules print it, such as "Will negates (harmless)". */
  save: string;
  /** Whether it has an attack roll or damage. */
  rollsDice: boolean;
  /** Whether the sheet gives it a charge cost of 0. */
  isFree: boolean;
}

/** A spell with its actions, of which the first is the usual way to cast it. */
export interface SpellFacts {
  actions: SpellAction[];
  /** Its description, without markup. */
  text: string;
  /** A cantrip or an at-will spell. */
  isUnlimited: boolean;
}

/** The `cast` flag on the game system's own card of a cast. */
export interface CastFlag {
  uuid: string;
  item: string;
  penalty: number;
}
