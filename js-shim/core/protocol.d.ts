// Generated from the daemon's types by `python -m tests.protocol_files`. Do not edit it. No browser loads this file.

/** A request or query. The connection gives an `id` to one that has none. */
export type Request = { type: string; id?: string; [field: string]: unknown };
export type Named = Option;
export type Quote = ManaQuote;
export type AnyQuote = Extract<FromDaemon, { type: "quote" }>;
export type Question = Asked;

export type Frame = FromClient | FromDaemon;
export type FromClient =
  | AddSpells
  | Adjust
  | Amend
  | AnswerReferral
  | Applied
  | Approve
  | AskCastable
  | AskCheckup
  | AskClassTables
  | AskGm
  | AskHistory
  | AskInviteLink
  | AskNetwork
  | AskPortrait
  | AskPresence
  | AskPublicLog
  | AskRecap
  | AskRoll20Script
  | AskState
  | AskStreamSettings
  | AskTokens
  | Blank
  | Cast
  | CastQuote
  | CatchUp
  | ChangeInvite
  | ChangeLevel
  | ChooseTabletop
  | ClassSheet
  | ContinueSpell
  | Decide
  | DeleteDesign
  | EndSpell
  | FocusCast
  | FocusQuote
  | Hello
  | InstallModule
  | Invite
  | MoveClock
  | OverlayReport
  | Pair
  | Prepare
  | PreviewRules
  | PutCaster
  | ReadRules
  | ReadStatBlocks
  | Recall
  | Regain
  | RemoveCaster
  | Renew
  | Rest
  | Revoke
  | SampleAlert
  | SaveDesign
  | SetLook
  | SetRules
  | SetSound
  | ShowCaster
  | SignIn
  | TabletopReport
  | Undo
  | UseAbility
  | WriteRules;
export type FromDaemon =
  | Asked
  | CastableNow
  | Checkup
  | ClassTables
  | DesignSaved
  | Done
  | Entries
  | Entry
  | Refusal
  | PublicEvent
  | Heartbeat
  | InviteLink
  | Invited
  | Lease
  | ManaQuote
  | Network
  | OddsTable
  | Paired
  | Pairing
  | Portrait
  | Presence
  | PublicLog
  | Recap
  | ReferralState
  | RulesChanged
  | RulesPreview
  | RulesText
  | Script
  | SheetDrafts
  | Snapshot
  | State
  | StreamSettings
  | Styling
  | Tokens
  | Welcome;
export type Result = AbilityResult | Continued | FocusResult | ManaResult;

export interface AddSpells {
  type: "add_spells";
  id: string;
  sheet: Sheet;
  spells: string;
  spellbook?: string;
  prepared?: boolean;
  player?: Player;
}
/**
 * A character, as any tabletop or party file describes one.
 */
export interface Sheet {
  id?: string;
  name: string;
  hidden?: boolean;
  /**
   * @maxItems 200
   */
  spellbooks?: Spellbook[];
  metatholm?: MetatholmSheet;
  hp?: number;
  max_hp?: number;
  temp_hp?: number;
  saves?: Saves;
  fifth_edition?: boolean;
  /**
   * @maxItems 200
   */
  classes?: CharacterClass[];
  level?: number;
  abilities?: {
    [k: string]: number;
  };
  /**
   * @maxItems 10000
   */
  special_abilities?: SpecialAbility[];
  armor_check_penalty?: number;
  gear?: Gear;
}
export interface Spellbook {
  id?: string;
  casting: "hybrid" | "prepared" | "spontaneous";
  name?: string;
  prepares_cantrips?: boolean;
  slots?: {
    [k: string]: number;
  };
  base_slots?: {
    [k: string]: number;
  };
  domain_slots?: number;
  slots_from?: string;
  /**
   * @maxItems 10000
   */
  prepared?: Prepared[];
  counts_on_sheet?: boolean;
  /**
   * @maxItems 10000
   */
  spells?: Spell[];
  tradition?: "arcane" | "divine";
  ability?: "cha" | "con" | "dex" | "int" | "str" | "wis";
  caster_level?: number;
  concentration?: number;
  class?: string;
  class_level?: number;
}
export interface Prepared {
  id?: string;
  name: string;
  level: number;
  count?: number;
  per_day?: number;
}
export interface Spell {
  id?: string;
  name: string;
  level: number;
  components?: ("arcane_material" | "divine_focus" | "focus" | "material" | "somatic" | "verbal")[];
  material?: string;
  focus?: string;
  action?: string;
  at_will?: boolean;
  repeatable?: boolean;
  seconds?: number;
  feature?: boolean;
}
export interface MetatholmSheet {
  magic_force: number;
  life_force: number;
  foci: {
    [k: string]: number;
  };
  max_life_force?: number;
  /**
   * @maxItems 10000
   */
  spells?: FocusSpell[];
}
export interface FocusSpell {
  name: string;
  focus: string;
  level: number;
  id?: string;
  duration?: Duration;
  improves?: string;
  longer_by?: Duration;
}
/**
 * All zero means instant.
 */
export interface Duration {
  rounds?: number;
  hours?: number;
  days?: number;
}
/**
 * Totals, without the penalty of a deficit. The sheet's classes give any that is left out.
 */
export interface Saves {
  fortitude?: number;
  will?: number;
  reflex?: number;
}
export interface CharacterClass {
  name: string;
  level: number;
  hit_die: 4 | 6 | 8 | 10 | 12;
  attack: "full" | "half" | "medium";
  /**
   * @maxItems 3
   */
  good_saves?: ("fortitude" | "reflex" | "will")[];
  skill_points?: number;
  /**
   * @maxItems 20
   */
  hit_rolls?: number[];
}
/**
 * A field left as None takes its category's default. A feat's ability is extraordinary.
 */
export interface SpecialAbility {
  id?: string;
  name: string;
  category?: "extraordinary" | "spell_like" | "supernatural";
  per_day?: number;
  left?: number;
  uses_note?: string;
  passive?: boolean;
  action?: string;
  spell_level?: number;
  ability?: "cha" | "con" | "dex" | "int" | "str" | "wis";
  save_dc?: number;
  attack?: "melee" | "ranged";
  provokes?: boolean;
  concentration?: boolean;
  resistible?: boolean;
  works_in_antimagic?: boolean;
  gives?: "free_cast" | "points" | "recall" | "slots";
  amount?: number;
}
/**
 * None means that the sheet does not track it, and then it is taken as present.
 */
export interface Gear {
  pouch?: boolean;
  materials?: {
    [k: string]: number;
  };
  foci?: string[];
  holy_symbol?: string;
  religion?: string;
}
/**
 * The player for whom a tabletop sends a request.
 */
export interface Player {
  name: string;
  /**
   * @maxItems 200
   */
  casters?: string[];
  /**
   * @maxItems 4
   */
  granted?: ("dice" | "free" | "settle" | "waive")[];
}
/**
 * The GM sets a pool or another stock, or grants to it.
 */
export interface Adjust {
  type: "adjust";
  id: string;
  set?: number;
  grant?: number;
  resource?: string;
  /**
   * @maxItems 3
   */
  path?: string[];
  reason?: string;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
/**
 * When an action was made, for one that has waited in a tabletop.
 */
export interface Made {
  at: number;
  after: number;
}
export interface Amend {
  type: "amend";
  id: string;
  entry: number;
  outcome?: string;
  damage?: number;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  player?: Player;
}
export interface AnswerReferral {
  type: "answer_referral";
  id: string;
  referral: string;
  allow: boolean;
  player?: Player;
}
export interface Applied {
  type: "applied";
  seq: number;
}
export interface Approve {
  type: "approve";
  id: string;
  code: string;
  allow: boolean;
  player?: Player;
}
export interface AskCastable {
  type: "castable";
  id: string;
  caster: string;
  player?: Player;
}
export interface AskCheckup {
  type: "checkup";
  id: string;
  tabletop?: boolean;
  player?: Player;
}
export interface AskClassTables {
  type: "class_tables";
  id: string;
  player?: Player;
}
/**
 * A player passes a refusal to the GM. Without `refused`, she withdraws what she asked.
 */
export interface AskGm {
  type: "ask_gm";
  id: string;
  refused?: string;
  player?: Player;
}
export interface AskHistory {
  type: "history";
  id: string;
  before?: number;
  limit?: number;
  player?: Player;
}
export interface AskInviteLink {
  type: "invite_link";
  id: string;
  invite: string;
  address?: string;
  player?: Player;
}
export interface AskNetwork {
  type: "network";
  id: string;
  open?: boolean;
  player?: Player;
}
export interface AskPortrait {
  type: "portrait";
  id: string;
  caster: string;
  player?: Player;
}
export interface AskPresence {
  type: "presence";
  id: string;
  player?: Player;
}
export interface AskPublicLog {
  type: "public_log";
  id: string;
  player?: Player;
}
export interface AskRecap {
  type: "recap";
  id: string;
  spoilers?: boolean;
  before?: number;
  format?: "csv" | "jsonl" | "markdown";
  stream_start?: number;
  player?: Player;
}
export interface AskRoll20Script {
  type: "roll20_script";
  id: string;
  player?: Player;
}
export interface AskState {
  type: "state";
  id: string;
  caster?: string;
  player?: Player;
}
export interface AskStreamSettings {
  type: "stream_settings";
  id: string;
  player?: Player;
}
export interface AskTokens {
  type: "tokens";
  id: string;
  replace?: "gm" | "viewer";
  player?: Player;
}
export interface Blank {
  type: "blank";
  id: string;
  on: boolean;
  player?: Player;
}
export interface Cast {
  type: "cast";
  id: string;
  spell: Spell;
  spellbook?: string;
  metamagic?: number;
  discard?: string;
  save?: "ability" | "concentration" | "fortitude" | "reflex" | "will";
  situation?: Situation;
  free?: boolean;
  waive?: boolean;
  settle?: boolean;
  only_plain?: boolean;
  extra?: number;
  ability?: string;
  terms?: string;
  late?: Late;
  use?: string;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface Situation {
  antimagic?: boolean;
  silenced?: boolean;
  gagged?: boolean;
  bound?: boolean;
  paralysed?: boolean;
  hands_full?: boolean;
  defensive?: boolean;
  damage?: number;
  grappler_cmb?: number;
  motion?: "vigorous" | "violent";
  spell_resistance?: number;
  listener_feet?: number;
}
/**
 * How things stood when a late cast was made. With neither field, it was unprepared with nothing to discard.
 */
export interface Late {
  prepared?: boolean;
  discard?: Discarded;
}
/**
 * The prepared spell that was given up for a late cast.
 */
export interface Discarded {
  id?: string;
  name: string;
}
/**
 * Asks what a cast would cost and risk.
 */
export interface CastQuote {
  type: "quote";
  id: string;
  spell: Spell;
  spellbook?: string;
  metamagic?: number;
  discard?: string;
  save?: "ability" | "concentration" | "fortitude" | "reflex" | "will";
  situation?: Situation;
  free?: boolean;
  waive?: boolean;
  settle?: boolean;
  only_plain?: boolean;
  extra?: number;
  ability?: string;
  terms?: string;
  late?: Late;
  use?: string;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface CatchUp {
  type: "catch_up";
  id: string;
  after: number;
  key?: string;
  player?: Player;
}
/**
 * What is left out stays as it is.
 */
export interface ChangeInvite {
  type: "change_invite";
  id: string;
  invite: string;
  name?: string;
  casters?: string[];
  own_dice?: boolean;
  player?: Player;
}
export interface ChangeLevel {
  type: "change_level";
  id: string;
  sheet: Sheet;
  spellbook: string;
  by?: -1 | 1;
  player?: Player;
}
export interface ChooseTabletop {
  type: "choose_tabletop";
  id: string;
  tabletop: "foundry" | "none" | "roll20";
  player?: Player;
}
export interface ClassSheet {
  type: "class_sheet";
  id: string;
  class_table: string;
  name: string;
  level: number;
  abilities: {
    [k: string]: number;
  };
  max_hp?: number;
  extra_slot?: boolean;
  spells?: string;
  prepared?: boolean;
  player?: Player;
}
/**
 * It costs nothing, and its rolls take the penalty of the cast that began it.
 */
export interface ContinueSpell {
  type: "continue_spell";
  id: string;
  cast: string;
  name?: string;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface Decide {
  type: "decide";
  id: string;
  cast: string;
  pay: boolean;
  use_life_force?: boolean;
  terms?: string;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface DeleteDesign {
  type: "delete_design";
  id: string;
  design: string;
  player?: Player;
}
/**
 * The caster's free cancel, or the GM firing the trigger that she stated.
 */
export interface EndSpell {
  type: "end_spell";
  id: string;
  spell: string;
  reason?: "cancel" | "trigger";
  on_turn?: boolean;
  waive?: boolean;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface FocusCast {
  type: "focus_cast";
  id: string;
  spell: FocusSpell;
  strength: number;
  speed?: "normal" | "slow" | "snap";
  trigger?: string;
  waive?: boolean;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
/**
 * It takes the fields of a cast, which choose what its view shows.
 */
export interface FocusQuote {
  type: "focus_quote";
  id: string;
  spell: FocusSpell;
  up_to?: number;
  strength?: number;
  speed?: "normal" | "slow" | "snap";
  trigger?: string;
  waive?: boolean;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface Hello {
  type: "hello";
  protocol: number;
  token: string;
  client: "console" | "overlay" | "player" | "preview" | "tabletop";
  after: number | null;
}
export interface InstallModule {
  type: "install_module";
  id: string;
  folder?: string;
  player?: Player;
}
export interface Invite {
  type: "invite";
  id: string;
  role: "gm" | "player" | "producer";
  name: string;
  /**
   * @maxItems 200
   */
  casters?: string[];
  own_dice?: boolean;
  player?: Player;
}
export interface MoveClock {
  type: "clock";
  id: string;
  round?: number;
  time?: number;
  seconds?: number;
  from_round?: number;
  casters?: string[];
  /**
   * @maxItems 5000
   */
  cast_since?: string[];
  player?: Player;
}
/**
 * What an overlay's address says. From then on it is sent `styling`.
 */
export interface OverlayReport {
  type: "overlay_report";
  design?: string;
  view?: "alerts" | "all" | "caster" | "party";
}
export interface Pair {
  type: "pair";
  protocol: number;
  name: string;
  table: string;
}
/**
 * Replaces a book's list. Copies that were spent today stay spent.
 */
export interface Prepare {
  type: "prepare";
  id: string;
  /**
   * @maxItems 10000
   */
  prepared: ToPrepare[];
  spellbook?: string;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface ToPrepare {
  id?: string;
  name: string;
  level: number;
  count?: number;
}
export interface PreviewRules {
  type: "preview_rules";
  id: string;
  rules?: object;
  base?: object;
  player?: Player;
}
export interface PutCaster {
  type: "put_caster";
  id: string;
  caster: Sheet;
  seen?: number;
  hidden_like?: string;
  typed?: boolean;
  player?: Player;
}
export interface ReadRules {
  type: "read_rules";
  id: string;
  name: string;
  text: string;
  player?: Player;
}
export interface ReadStatBlocks {
  type: "read_stat_blocks";
  id: string;
  text: string;
  player?: Player;
}
/**
 * Gives back one copy of a spell, and its price.
 */
export interface Recall {
  type: "recall";
  id: string;
  spell: Spell;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
  spellbook?: string;
  ability?: string;
}
/**
 * Gives back the price of some slots, or a number of points.
 */
export interface Regain {
  type: "regain";
  id: string;
  name: string;
  /**
   * @maxItems 40
   */
  levels?: number[];
  points?: number;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
  spellbook?: string;
  ability?: string;
}
export interface RemoveCaster {
  type: "remove_caster";
  id: string;
  caster: string;
  keep?: boolean;
  player?: Player;
}
export interface Renew {
  type: "heartbeat";
  sent?: number;
}
/**
 * A long rest refills all that is daily, unless the rules give an amount instead. No rest heals.
 */
export interface Rest {
  type: "rest";
  id: string;
  length?: "long" | "short";
  hours?: number;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface Revoke {
  type: "revoke";
  id: string;
  invite: string;
  player?: Player;
}
export interface SampleAlert {
  type: "test_alert";
  id: string;
  player?: Player;
}
export interface SaveDesign {
  type: "save_design";
  id: string;
  design: Design;
  replaces?: string;
  player?: Player;
}
/**
 * Its fields but `name` are also the options of an overlay's address.
 */
export interface Design {
  name: string;
  view?: "alerts" | "all" | "caster" | "party";
  caster?: string;
  theme?: "arcane" | "contrast" | "ember" | "glass" | "neon" | "parchment";
  position?: "bottom" | "left" | "right" | "top";
  delay?: number;
  hold?: number;
  scale?: number;
  /**
   * @maxItems 8
   */
  sounds?: ("abandoned" | "cast" | "ended" | "fizzled" | "lost" | "pending" | "strained" | "surge")[];
  volume?: number;
}
/**
 * A field that is left out stays as it is, and an empty one is removed.
 */
export interface SetLook {
  type: "set_look";
  id: string;
  caster: string;
  source?: "gm" | "tabletop";
  picture?: string;
  colour?: string;
  player?: Player;
}
export interface SetRules {
  type: "set_rules";
  id: string;
  rules: HouseRules;
  base?: HouseRules;
  source?: string;
  player?: Player;
}
/**
 * Making one checks it whole, so rules that exist can be played.
 *
 * It is encoded as the keys that were set, and always `keep_prepared`, `stack_penalties`, `foci` and `hit_points`.
 */
export interface HouseRules {
  preset:
    | "3.5-spell-points"
    | "5e-overcasting"
    | "5e-spell-points"
    | "deficit"
    | "hit-points"
    | "linear-points"
    | "power-points"
    | "roll-to-cast"
    | "vitalizing"
    | "wild-surges";
  /**
   * @maxItems 10
   */
  also: (
    | "3.5-spell-points"
    | "5e-overcasting"
    | "5e-spell-points"
    | "deficit"
    | "hit-points"
    | "linear-points"
    | "power-points"
    | "roll-to-cast"
    | "vitalizing"
    | "wild-surges"
  )[];
  pool_name: string;
  cost: string | number | [number, ...number[]];
  pool: string | number | [number, ...number[]];
  bonus_pool: string | number | [[number, ...number[]], ...[number, ...number[]][]];
  separate_pools: boolean;
  when_short: "deficit" | "hit_points" | "overcast" | "refuse";
  hit_point_cost: string | number;
  deficit_penalty: string | number;
  deficit_spell_penalty: string | number;
  stack_penalties: boolean;
  once_per_rest: number[] | string;
  max_extra: string | number;
  min_score: string | number;
  keep_prepared: boolean;
  raise_when_casting: boolean;
  unprepared: "allow" | "refuse" | "surcharge";
  discard_cost: string | number;
  unprepared_cost: string | number;
  recovery: RecoverySettings;
  /**
   * @maxItems 10
   */
  threshold: Threshold[];
  /**
   * @maxItems 20
   */
  class: ClassColumn[];
  check: CheckSettings;
  natural_20: NaturalSettings;
  natural_1: NaturalSettings;
  surge: SurgeSettings;
  tables: {
    /**
     * @maxItems 100
     */
    [k: string]: string[];
  };
  /**
   * @maxItems 200
   */
  foci: string[];
  hit_points: "average" | "maximum" | "rolled";
}
export interface RecoverySettings {
  long?: string | number;
  short?: string | number;
  hour?: string | number;
  /**
   * @maxItems 10
   */
  step?: RecoveryStep[];
}
export interface RecoveryStep {
  hours: number;
  rises_to: string | number;
}
export interface Threshold {
  at_most: string | number;
  condition: string;
}
export interface ClassColumn {
  /**
   * @maxItems 40
   */
  names: string[];
  pool?: string | number | [number, ...number[]];
  highest?: string | number | [number, ...number[]];
  cantrips_per_day?: string | number;
}
export interface CheckSettings {
  when?: "always" | "never" | "overdrawn";
  /**
   * @minItems 1
   * @maxItems 5
   */
  roll?: [
    "ability" | "concentration" | "fortitude" | "reflex" | "will",
    ...("ability" | "concentration" | "fortitude" | "reflex" | "will")[],
  ];
  dc?: string | number;
  bonus?: string | number;
  penalty?: string | number;
  naturals?: boolean;
  /**
   * @maxItems 10
   */
  result?: CheckResult[];
}
export interface CheckResult {
  damage?: string | number;
  damage_dice?: string | number;
  damage_die?: number;
  points?: string | number;
  penalty?: string | number;
  exhaustion?: string | number;
  condition?: string;
  lose_spell?: boolean;
  table?: string;
  text?: string;
  /**
   * @maxItems 40
   */
  classes?: string[];
  missed_by: number;
  outcome: "cast" | "fizzled" | "strained";
}
export interface NaturalSettings {
  damage?: string | number;
  damage_dice?: string | number;
  damage_die?: number;
  points?: string | number;
  penalty?: string | number;
  exhaustion?: string | number;
  condition?: string;
  lose_spell?: boolean;
  table?: string;
  text?: string;
  /**
   * @maxItems 40
   */
  classes?: string[];
  outcome?: "cast" | "fizzled" | "strained";
}
export interface SurgeSettings {
  damage?: string | number;
  damage_dice?: string | number;
  damage_die?: number;
  points?: string | number;
  penalty?: string | number;
  exhaustion?: string | number;
  condition?: string;
  lose_spell?: boolean;
  table?: string;
  text?: string;
  /**
   * @maxItems 40
   */
  classes?: string[];
  at_most?: string | number;
  die?: number | [number, ...number[]];
  from_level?: number;
}
export interface SetSound {
  type: "set_sound";
  id: string;
  cue: "abandoned" | "cast" | "ended" | "fizzled" | "lost" | "pending" | "strained" | "surge";
  sound: string;
  player?: Player;
}
export interface ShowCaster {
  type: "show_caster";
  id: string;
  caster: string;
  shown: boolean;
  alias?: string;
  player?: Player;
}
export interface SignIn {
  type: "sign_in";
  ticket: string;
}
export interface TabletopReport {
  type: "report";
  platform?: string;
  platform_version?: string;
  system?: string;
  system_version?: string;
  version?: string;
  world?: string;
  keeps_time?: boolean;
  mod_ok?: boolean;
  /**
   * @maxItems 1000
   */
  problems?: string[];
}
export interface Undo {
  type: "undo";
  id: string;
  entry?: number;
  request?: string;
  player?: Player;
}
export interface UseAbility {
  type: "use_ability";
  id: string;
  ability: string;
  situation?: Situation;
  waive?: boolean;
  settle?: boolean;
  player?: Player;
  caster?: string;
  secret?: boolean;
  /**
   * @maxItems 1000
   */
  dice?: number[];
  origin?: {
    [k: string]: string;
  };
  made?: Made;
}
export interface WriteRules {
  type: "write_rules";
  id: string;
  rules: object;
  source?: string;
  player?: Player;
}
export interface Asked {
  type: "question";
  id: string;
  message: string;
  field: string;
  options: Option[];
}
export interface Option {
  id: string;
  name: string;
}
export interface CastableNow {
  type: "castable";
  id: string;
  offers: Offer[];
  forms: {
    [k: string]: Field[];
  };
  preparing: Preparing[];
  rests: ("hours" | "short")[];
  may_prepare: boolean;
}
export interface Offer {
  id: string;
  name: string;
  group: string;
  price: string;
  note: string;
  available: boolean;
  request: Request;
  quote: string | null;
  form: string;
  open: boolean;
}
/**
 * One control of a form. An optional one that is empty or untouched is left out of the request.
 */
export interface Field {
  path: string[];
  label: string;
  kind: "choice" | "dice" | "flag" | "number" | "text";
  options?: FieldOption[];
  default?: string | number | boolean;
  min?: number;
  max?: number;
  help?: string;
  required?: boolean;
  advanced?: boolean;
  gm_only?: boolean;
}
export interface FieldOption {
  value: string | number | boolean;
  label: string;
}
/**
 * What a form needs in order to choose one book's prepared spells.
 */
export interface Preparing {
  spellbook: string;
  name: string;
  slots: SlotCount[];
  known: KnownSpell[];
  prepared: PreparedSpell[];
}
export interface SlotCount {
  level: number;
  count: number | null;
}
export interface KnownSpell {
  id: string;
  name: string;
  level: number;
}
export interface PreparedSpell {
  id: string;
  name: string;
  level: number;
  count: number;
}
export interface Checkup {
  type: "checkup";
  id: string;
  checks: Finding[];
}
export interface Finding {
  id: string;
  name: string;
  ok: boolean;
  text: string;
}
export interface ClassTables {
  type: "class_tables";
  id: string;
  classes: ClassOnOffer[];
}
export interface ClassOnOffer {
  id: string;
  game: string;
  name: string;
  ability: "cha" | "con" | "dex" | "int" | "str" | "wis";
  scores: ("cha" | "con" | "dex" | "int" | "str" | "wis")[];
  prepares: boolean;
  extra_slot: ("domain" | "school") | null;
}
export interface DesignSaved {
  type: "design_saved";
  id: string;
  design: string;
}
export interface Done {
  type: "done";
  id: string;
  message?: string;
}
export interface Entries {
  type: "entries";
  id: string;
  entries: Entry[];
  seq: number;
  key: string;
  undone?: number[];
  amended?: number[];
  restored?: "journal" | "world";
}
export interface Entry {
  type: "entry";
  seq: number;
  id: string;
  key: string;
  at: number;
  kind: string;
  summary: string;
  effects: (Change | Card)[];
  caster?: Standing;
  result?: Result;
  follows?: number;
  secret?: boolean;
  origin?: {
    [k: string]: string;
  };
  casters?: Standing[];
  by?: string;
  undoes?: number[];
  amends?: number[];
}
export interface Change {
  type: "change";
  resource: string;
  path: string[];
  amount: number;
}
/**
 * `html` is ready to insert. Every other field is plain text, for clients that draw their own.
 */
export interface Card {
  type: "card";
  html: string;
  audience: string;
  title: string;
  subtitle: string;
  headline: string;
  tone: string;
  lines: [string, string][];
  rolls: Roll[];
  choices: Choice[];
  entry?: number;
  caster?: string;
  for_owners?: boolean;
  amend?: AmendForm;
  private?: Card;
}
export interface Roll {
  label: string;
  sides: number;
  faces: number[];
}
export interface Choice {
  label: string;
  request: Request;
}
/**
 * What stands, for the dialog that amends it.
 */
export interface AmendForm {
  title: string;
  outcome: string;
  outcomes: Option[];
  damage: number | null;
}
/**
 * Also has each gauge and its maximum by name, such as `mana` and `max_mana`.
 */
export interface Standing {
  hidden: boolean;
  id: string;
  lasting: Lasting[];
  name: string;
  penalty: number;
  pending: Waiting[];
  pools: Pool[];
  public?: PublicFigures;
  running: Running[];
  statuses: Status[];
  hp?: number;
  max_hp?: number;
  temp_hp?: number;
  max_temp_hp?: number;
  mana?: number;
  max_mana?: number;
  magic_power?: number;
  max_magic_power?: number;
  life_force?: number;
  max_life_force?: number;
}
/**
 * A spell in force, or the round in which a slow caster cannot move or defend.
 */
export interface Lasting {
  type: "lasting";
  id: string;
  name: string;
  seconds: number;
  in_rounds: boolean;
  kind: "lasting" | "slow";
  trigger: string;
  secret: boolean;
  length: number | null;
  stopped: boolean;
}
export interface Waiting {
  id: string;
  name: string;
  secret: boolean;
  question: string;
  choices: Choice[];
}
export interface Pool {
  id: string;
  name: string;
  value: number;
  max: number;
  fill: number;
  negative: boolean;
  text: string;
}
export interface PublicFigures {
  penalty: number;
  pools: Pool[];
}
/**
 * A spell that is paid for, and may be used again without a new cast.
 */
export interface Running {
  type: "running";
  id: string;
  name: string;
  spell: string;
  spellbook: string;
  level: number;
  penalty: number;
  secret: boolean;
  unplayed: boolean;
  repeatable: boolean;
  use: string;
  seconds: number | null;
  length: number | null;
  stopped: boolean;
}
export interface Status {
  id: string;
  kind: string;
  name: string;
  text: string;
  secret?: boolean;
  level?: number;
}
export interface AbilityResult {
  kind: "ability";
  outcome: string;
  works: boolean;
  name: string;
  action: string;
  save_dc: number;
  provokes: boolean;
  resistible: boolean;
  uses_left: number | null;
  spell_penalty: number;
  checks: Checks;
  attack: Attack | null;
}
/**
 * The rolls between paying for a spell and its effect. They stop at the first that loses it.
 */
export interface Checks {
  lost?: boolean;
  concentration?: Check[];
  failure_chance?: number;
  failure_roll?: number;
  resistance?: Check;
}
/**
 * A d20 plus named terms, against a DC.
 */
export interface Check {
  name: string;
  die: number;
  terms: {
    [k: string]: number;
  };
  total: number;
  dc: number;
}
export interface Attack {
  die: number;
  terms: {
    [k: string]: number;
  };
  total: number;
}
export interface Continued {
  kind: "continued";
  outcome: string;
  works: boolean;
  spell: string;
  spell_penalty: number;
}
export interface FocusResult {
  kind: "focus";
  outcome: string;
  works: boolean;
  cost: number;
  spell: Pending;
  caster_dice: number[][];
  opposing_dice: number[][];
  life_force_paid: number;
}
/**
 * A cast whose dice are rolled, and whose cost the caster may still decline.
 */
export interface Pending {
  type: "pending";
  id: string;
  name: string;
  cost: number;
  duration: Duration;
  trigger: string;
  secret: boolean;
}
export interface ManaResult {
  kind: "mana";
  outcome: string;
  works: boolean;
  spell: string;
  level: number;
  cost: number;
  discarded: string | null;
  deficit: number;
  spell_penalty: number;
  damage: number;
  damage_dice: number[];
  save: Check | null;
  checks: Checks | null;
  settled: boolean;
  spell_id?: string;
  spellbook?: string;
  extra?: number;
  missing?: number;
  hit_points?: number;
  consequences?: Consequence[];
  surge?: SurgeRoll;
  running?: Running;
}
export interface Consequence {
  source: "check" | "natural_1" | "natural_20" | "surge";
  dice?: number;
  sides?: number;
  flat?: number;
  faces?: number[];
  points?: number;
  penalty?: number;
  exhaustion?: number;
  condition?: string;
  lost_spell?: boolean;
  table?: string;
  table_size?: number;
  table_roll?: number;
  table_line?: string;
  text?: string;
}
export interface SurgeRoll {
  sides: number;
  at_most: number;
  die: number;
}
export interface Refusal {
  type: "error";
  id: string | null;
  code: string;
  message: string;
  waivable?: boolean;
  choices?: Choice[];
}
export interface PublicEvent {
  type: "event";
  seq: number;
  at: number;
  kind: string;
  text: string;
  caster?: PublicCaster;
  alert?: Alert;
  blank?: boolean;
  removed?: string;
  retracts?: number[];
  amends?: number[];
}
export interface PublicCaster {
  id: string;
  name: string;
  penalty: number;
  pools: Pool[];
  conditions?: string[];
}
/**
 * The story of a cast, without any figure of the sheet, for an audience.
 */
export interface Alert {
  spell: string;
  outcome: string;
  headline: string;
  level?: number;
  cost?: number;
  pool?: string;
  save?: SaveShown;
  damage?: number;
  contest?: {
    [k: string]: number[][];
  };
  life_force?: number;
  surge?: string;
  effects?: string[];
}
export interface SaveShown {
  name: string;
  die: number;
  total: number;
  dc: number;
}
export interface Heartbeat {
  type: "heartbeat";
}
export interface InviteLink {
  type: "invite_link";
  id: string;
  link: string;
  qr: string;
  reachable: boolean;
}
export interface Invited {
  type: "invited";
  id: string;
  invite: string;
  token: string;
}
export interface Lease {
  type: "lease";
  acting: boolean;
  sent: number;
  ms: number;
}
export interface ManaQuote {
  type: "quote";
  id: string;
  view: QuoteView;
  terms: string;
  cost: number;
  reason: string;
  discard: Option | null;
  options: Option[];
  mana: number;
  mana_after: number;
  max_mana: number;
  deficit: number;
  hit_points: number;
  penalty: number;
  spell_penalty: number;
  confirm: boolean;
  dc: number | null;
  save: string | null;
  chances: Chances;
  risks: Risk[];
  saves: SaveChoice[];
}
/**
 * To pick an option or a row, merge its `set` into the request and quote again.
 */
export interface QuoteView {
  title: string;
  lines: [string, string][];
  pools: Pool[];
  warning: string;
  choices: ViewChoice[];
  table: ViewTable | null;
  ready: boolean;
}
export interface ViewChoice {
  label: string;
  options: ViewOption[];
}
export interface ViewOption {
  label: string;
  set: {
    [k: string]: string | number | boolean;
  };
  selected: boolean;
}
export interface ViewTable {
  columns: string[];
  rows: ViewRow[];
}
export interface ViewRow {
  cells: string[];
  set: {
    [k: string]: string | number | boolean;
  } | null;
  selected: boolean;
}
/**
 * The four outcomes add up to 1. `down` is the chance that the cast leaves her at 0 hit points or fewer.
 */
export interface Chances {
  cast: number;
  strained: number;
  fizzled: number;
  lost: number;
  down: number;
}
/**
 * The chance of one consequence.
 */
export interface Risk {
  id: string;
  name: string;
  chance: number;
}
export interface SaveChoice {
  id: string;
  name: string;
  bonus: number;
  chances: Chances;
  risks: Risk[];
}
export interface Network {
  type: "network";
  id: string;
  open: boolean;
  addresses: string[];
  fixed: boolean;
}
export interface OddsTable {
  type: "quote";
  id: string;
  speed: "normal" | "slow" | "snap";
  rows: FocusOdds[];
  view: QuoteView;
  terms: string;
}
export interface FocusOdds {
  speed: "normal" | "slow" | "snap";
  strength: number;
  dice: number;
  free: number;
  expected_cost: number;
  life_force: number;
  death: number;
  unpayable: number;
}
export interface Paired {
  type: "paired";
  token: string;
  table: string;
}
export interface Pairing {
  type: "pairing";
  code: string;
}
export interface Portrait {
  type: "portrait";
  id: string;
  picture: string;
}
export interface Presence {
  type: "presence";
  tabletops: Tabletop[];
  overlays: number;
  feeds: number;
  pairings: PairingShown[];
  invitations: Invitation[];
  referrals: ReferralShown[];
  sources?: Source[];
  setup?: SetupState;
  id?: string;
}
export interface Tabletop {
  acting: boolean;
  report: TabletopReport | null;
}
export interface PairingShown {
  code: string;
  name: string;
  origin: string;
}
export interface Invitation {
  invite: string;
  role: string;
  name: string;
  casters: string[];
  own_dice: boolean;
  connected: number;
}
/**
 * A refusal that waits for the GM's answer.
 */
export interface ReferralShown {
  referral: string;
  player: string;
  caster: string;
  what: string;
  reason: string;
}
/**
 * An overlay that is live.
 */
export interface Source {
  view: "alerts" | "all" | "caster" | "party";
  design: string | null;
  fault: string | null;
}
export interface SetupState {
  tabletop: ("foundry" | "none" | "roll20") | null;
  done: string[];
  rules_fault: string | null;
}
export interface PublicLog {
  type: "public_log";
  id: string;
  lines: LogLine[];
}
/**
 * The part of a public event that a log shows.
 */
export interface LogLine {
  seq: number;
  at: number;
  kind: string;
  text: string;
  blank?: boolean;
  retracts?: number[];
  amends?: number[];
}
export interface Recap {
  type: "recap";
  id: string;
  first: number;
  last: number;
  started: number;
  ended: number;
  series: Series[];
  text: string;
}
export interface Series {
  name: string;
  pool: string;
  max: number;
  points: [number, number][];
}
/**
 * Tells a player what has become of the refusal that she passed on.
 */
export interface ReferralState {
  type: "referral";
  state: "allowed" | "declined" | "none" | "waiting";
  what?: string;
}
/**
 * For the acting tabletop, which must then read the state again. A table's first rules book no entry.
 */
export interface RulesChanged {
  type: "rules_changed";
}
export interface RulesPreview {
  type: "rules_preview";
  id: string;
  presets: Preset[];
  saved: object;
  rules: object;
  fields: RuleField[];
  thresholds: object[];
  file_fault?: string;
  problem?: string;
  preview?: Preview;
  unlisted?: number;
  changes?: [string, string][];
}
/**
 * The first two comment lines of a preset's file are its name and its summary.
 */
export interface Preset {
  id: string;
  name: string;
  summary: string;
  text: string;
  adds: string;
  keys: string[];
}
export interface RuleField {
  path: string[];
  label: string;
  kind: "choice" | "dice" | "flag" | "number" | "text";
  options?: FieldOption[];
  default?: string | number | boolean;
  min?: number;
  max?: number;
  help?: string;
  required?: boolean;
  advanced?: boolean;
  gm_only?: boolean;
  section?: string;
  blank?: string | number | boolean;
  separator?: string;
  needs?: {
    [k: string]: string[];
  };
}
export interface Preview {
  casters: CasterPreview[];
  costs: number[];
  sample: string;
  overdraw: QuoteView;
}
export interface CasterPreview {
  id: string;
  name: string;
  before: Pool[];
  after: Pool[];
  costs: [string, number[]][];
  fault: string | null;
}
export interface RulesText {
  type: "rules_text";
  id: string;
  rules: object;
  text: string;
}
export interface Script {
  type: "script";
  id: string;
  text: string;
}
export interface SheetDrafts {
  type: "sheet_drafts";
  id: string;
  drafts: SheetDraft[];
}
export interface SheetDraft {
  sheet: Sheet;
  lines: [string, string][];
  notes: string[];
  problems: string[];
}
export interface Snapshot {
  type: "snapshot";
  seq: number;
  blank: boolean;
  casters: PublicCaster[];
}
export interface State {
  type: "state";
  id: string;
  seq: number;
  rules: HouseRules;
  rules_chosen: boolean;
  clock: Clock;
  blank: boolean;
  casters: CasterState[];
  rules_fault?: string;
  rules_in_force?: object;
}
/**
 * The combat round (0 outside combat) and the world's time in seconds, once a tabletop has told it.
 */
export interface Clock {
  round: number;
  time: number | null;
}
export interface CasterState {
  standing: Standing;
  sheet: Sheet;
  shown: boolean;
  alias: string | null;
  public_id: string;
  stock: StockLeft[];
  figures: [string, string][];
}
export interface StockLeft {
  resource: string;
  path: string[];
  name: string;
  left: number;
  full: number;
}
/**
 * For GMs. A console is also sent it, with no `id`, whenever it changes.
 */
export interface StreamSettings {
  type: "stream_settings";
  looks: {
    [k: string]: CasterLooks;
  };
  designs: {
    [k: string]: Design;
  };
  sounds: {
    [k: string]: string;
  };
  id?: string;
}
export interface CasterLooks {
  gm: Look;
  tabletop: Look;
}
export interface Look {
  portrait?: string;
  colour?: string;
}
export interface Styling {
  type: "styling";
  looks: {
    [k: string]: PublicLook;
  };
  sounds: {
    [k: string]: string;
  };
  design?: Design;
}
export interface PublicLook {
  name: string;
  portrait: string;
  colour: string;
}
export interface Tokens {
  type: "tokens";
  gm_token: string;
  viewer_token: string;
  id?: string;
}
export interface Welcome {
  type: "welcome";
  seq: number;
  role: string;
  table: string;
  version: string;
  key?: string;
  demo?: boolean;
  name?: string;
  casters?: string[];
  own_dice?: boolean;
}
