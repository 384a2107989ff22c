// What the daemon describes, until protocol.d.ts is generated with these types.
export interface Pool {
  id: string;
  name: string;
  fill: number;
  negative: boolean;
  text: string;
}
export type Settings = Record<string, unknown>;
export interface QuoteChoice {
  label: string;
  options: { label: string; set: Settings; selected: boolean }[];
}
export interface QuoteTable {
  columns: string[];
  rows: { cells: string[]; set: Settings | null; selected: boolean }[];
}
export interface QuoteView {
  title: string;
  lines: [string, string][];
  pools: Pool[];
  warning: string;
  choices: QuoteChoice[];
  table: QuoteTable | null;
  ready: boolean;
}
export interface Offer {
  id: string;
  name: string;
  group: string;
  price: string;
  note: string;
  available: boolean;
  request: { type: string } & Settings;
  quote: string | null;
  form: string;
  open: boolean;
}
export interface Field {
  path: string[];
  label: string;
  kind: "flag" | "number" | "choice" | "text" | "dice";
  options?: { value: unknown; label: string }[];
  default?: unknown;
  min?: number;
  max?: number;
  help?: string;
  required?: boolean;
  advanced?: boolean;
  gm_only?: boolean;
}
export interface Preparing {
  spellbook: string;
  name: string;
  slots: { level: number; count: number | null }[];
  known: { id: string; name: string; level: number }[];
  prepared: { id: string; name: string; level: number; count: number }[];
}
