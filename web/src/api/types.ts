// The API's replies, as schemas/openapi/ describes them.

export type Value = number | string;
/** The fields of a line of notation. In a correction, null takes one away. */
export type Fields = Record<string, Value | Value[] | boolean | null>;
export type Action = Fields & { do: string };

export interface Page<T> {
  items: T[];
  next: string | null;
}

export interface Die {
  name: string;
  sides: number;
  average: boolean;
  lowest: number;
  highest: number;
}

export interface Cell {
  chart: string;
  row: string;
  column: string;
  value?: Value;
  made_up?: boolean;
}

export interface Field {
  name: string;
  label: string;
  kind:
    | "number"
    | "distance"
    | "flag"
    | "choice"
    | "choices"
    | "word"
    | "text"
    | "unit"
    | "units"
    | "side"
    | "leader"
    | "brigade";
  role: "actor" | "enemy" | "ally" | "any";
  required: boolean;
  family: boolean;
  choices: string[];
  examples: Value[];
  min?: number;
  max?: number;
  default?: Value;
  rule?: string;
}

export interface Step {
  name: string;
  label: string;
  die: Die | null;
  one: string;
  many: string;
  rolled_for: string;
  family: boolean;
}

export interface ActionType {
  name: string;
  label: string;
  headline: string;
  rules: string[];
  phases: string[];
  facts: Field[];
  steps: Step[];
  decisions: Field[];
  calculations: Field[];
  outcomes: Field[];
  shared: boolean;
  umpire_only: boolean;
  may_be_secret: boolean;
}

export interface Chart {
  name: string;
  label: string;
  rule: string;
  row: Field;
  column: Field | null;
  value: Field;
  published: { row: string; column: string; value: Value; reading: string | null }[];
}

export interface Scenario {
  name: string;
  label: string;
  description: string;
  notation: string;
}

export interface SystemSummary {
  id: string;
  label: string;
  credit: string;
  version: number;
}

export interface System extends SystemSummary {
  rules: { id: string; text: string }[];
  unit_type: Field;
  traits: Field[];
  counters: Field[];
  statuses: string[];
  open_names: boolean;
  phases: string[];
  sequence_rule: string;
  options: Field[];
  charts: Chart[];
  actions: ActionType[];
  scenarios: Scenario[];
}

export interface Forces {
  name: string;
  notation: string;
}

export interface Game {
  id: string;
  system: string;
  title: string;
  generated: boolean;
  created: string;
  /** The branch on which play continues. */
  line: string;
  turn: number;
  ended: boolean;
  sides: string[];
}

export interface Branch {
  name: string;
  title: string;
  parent: string | null;
  at: string | null;
  change: string;
  shared: number;
  head: number;
  archived: boolean;
  is_line: boolean;
  state?: State;
  seed?: number;
}

export interface Side {
  id: string;
  name: string;
  player: string;
}

export interface Position {
  x: number;
  y: number;
  facing: number;
}

export interface Unit {
  id: string;
  side: string;
  name: string;
  type: string;
  figures: number;
  casualties: number;
  status: string;
  status_since: number;
  brigade: string | null;
  traits: Record<string, Value>;
  counters: Record<string, number>;
  position: Position | null;
  secret: string | null;
}

export interface Leader {
  id: string;
  side: string;
  name: string;
  rating: number | null;
  commander: boolean;
  attached: string | null;
  killed: boolean;
}

export interface Brigade {
  id: string;
  side: string;
  name: string;
  leader: string | null;
}

export interface Check {
  unit: string;
  /** The verb that settles it. */
  do: string;
  cause: string;
  rule: string;
  target: string | null;
  turn: number;
}

export interface Remark {
  rule: string;
  text: string;
  unit: string | null;
  action?: string;
}

export interface Pool {
  dice: number;
  die: Die;
  need: string;
  hits: number[];
  twice: number[];
  fumbles: number[];
  extra: "none" | "once" | "chain";
}

export type Reading = "successes" | "total" | "faces";

export interface Prompt {
  action: string;
  kind: "dice" | "decision" | "cell";
  field: string;
  text: string;
  rule: string;
  pool?: Pool;
  reading?: Reading;
  choices?: string[];
  cell?: Cell;
}

export interface State {
  system: string;
  title: string;
  generated: boolean;
  head: number;
  at: string;
  last: string;
  last_turn: number;
  turn: number;
  phase: string;
  phases: string[];
  sides: Side[];
  units: Unit[];
  leaders: Leader[];
  brigades: Brigade[];
  options: Record<string, Value>;
  charts: Cell[];
  result: { winner: string | null; text: string } | null;
  waiting: Prompt[];
  owed: Check[];
  warnings: Remark[];
  flagged: string[];
  disputed: string[];
}

export interface Calculation {
  name: string;
  value: Value;
  rule: string;
  text: string;
  terms: { value: number; reason: string; rule: string }[];
  overruled: boolean;
  calculated: Value | null;
}

export interface Throw {
  step: string;
  reading: Reading;
  pool: Pool;
  faces: number[];
  sources: ("table" | "server" | "simulated")[];
  result: number;
  bounds: { low: number; high: number } | null;
  text?: string;
}

export interface Dispute {
  claim: string;
  what_if: string | null;
  decision: string | null;
}

/** An action, told with its working. */
export interface Play {
  id: string;
  label: string | null;
  turn: number;
  phase: string;
  seen: boolean;
  fields: Action | null;
  notation: string;
  headline: string;
  text: string;
  results: string[];
  units: string[];
  calculations: Calculation[];
  throws: Throw[];
  struck: { step: string; faces: number[] }[];
  notes: Remark[];
  warnings: Remark[];
  cells: Cell[];
  outcomes: string[];
  prompt: Prompt | null;
  standing: "played" | "set-aside" | "stranded" | "retracted" | "abandoned";
  reason: string;
  flagged_by: string | null;
  dispute: Dispute | null;
  secret: string | null;
  author: string;
  time: string;
  before?: Play;
}

/** The reply to a preview, and to a write that asks for the state. */
export interface Change {
  id: string;
  head: number;
  preview: boolean;
  action: Play;
  changed: Play[];
  changed_count: number;
  state: State;
}

/** Who this browser's token says we are. */
export interface Seat {
  name: string;
  role: "spectator" | "player" | "umpire" | "owner";
  side: string | null;
  /** The one game that the token opens, unless it is the owner's. */
  game: string | null;
}
