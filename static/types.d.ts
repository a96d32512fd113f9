// The data that Rust hands to the browser, and that a run gives back. Rust's own definitions are in
// src/procedure/program.rs, value.rs and event.rs.

/** Words, the opening of a style, or null to close the last one. An inside `href` starts at the site's root. */
type Piece = string | { style: "strong" | "emphasis" | "strike" | "code" | "link" | "image"; href?: string } | null;
type Styled = Piece[];
/** Both ends count. */
type Bounds = [low: number, high: number];

// Dice

type DiceSign = "+" | "-" | "*" | "/";
/** `sides` is 0 for Fudge dice, and `digits` is 2 for a d66. `keep` is 1 for the lowest, -1 for the highest, or 0. */
type Pool = { count: number; sides: number; digits: number; explodes: boolean; keep: number; kept: number };
type DiceParts = { number: number } | Pool | { left: ParsedDice; sign: DiceSign; right: ParsedDice };
/** `text` is the one plain spelling. */
type ParsedDice = DiceParts & { text: string; low: number; high: number };
/** A whole number below 2⁶⁴. One above 2⁵³ must be a string or a bigint. */
type Seed = number | string | bigint;
/** Gives the next face of a die that shows `low` to `high`. */
type Cup = (low: number, high: number) => number;
type Face = { sides: number; value: number; kept: boolean };
type Throw = { dice: string; faces: Face[]; total: number };
/** A fraction in its lowest terms. */
type Chance = [numerator: bigint, denominator: bigint];
type Distribution = { outcomes: [total: number, ways: bigint][]; ways: bigint };

// Values

type RowValue = { table: string; index: number; filled?: { cells: Styled[]; faces: number[] } };
type Collection = { table: string; items: Value[] };
type Value = number | boolean | Styled | { dice: string } | RowValue | Collection;

// Programs

type Reach = { tables: TableCode[]; procedures: Procedure[] };
type Program = { tables: Map<string, TableCode>; procedures: Map<string, Procedure> };

type TableCode = {
  id: string;
  title: string;
  /** The ways to roll on it. A row has one list of `keys` for each. */
  rolls: { name: string; dice: string; second?: string }[];
  columns: string[];
  rows: RowCode[];
  modifier?: Bounds;
  clamps: boolean;
};
type RowCode = {
  id: string;
  name?: string;
  keys: Bounds[][];
  second?: Bounds[];
  cells: Template[];
  values?: (Value | null)[];
  then?: Step[];
  hex?: Hex;
};
type Hex = { column: number; line: number };
type Procedure = { id: string; title: string; state: Field[]; steps: Step[]; button?: string };

type Hole = { label: string; value: Expr };
type Template = (Piece | Hole)[];
type Place = { owner?: string; name: string };
type Rows = { table: string; name: string; test: Expr | null };
type Field = {
  name: string;
  label: string;
  default: Expr;
  range: Bounds | null;
  choices: string[];
  from: Rows | null;
  swaps: boolean;
  random: boolean;
};

type Buy = { name: string; label: string; from: Rows; points: Expr; choose: Expr | null; max: Expr | null };
type Assign = { place: Place; member: Expr | null; label: string | null; value: Expr };
type Step =
  | { step: "ask"; field: Field }
  | ({ step: "buy" } & Buy)
  | ({ step: "assign" } & Assign)
  | { step: "say"; text: Template }
  | { step: "show"; row: Expr }
  | { step: "call"; procedure: string; given: [string, Expr][] }
  | { step: "if"; test: Expr; yes: Step[]; no: Step[] }
  | { step: "repeat"; body: Step[]; until: Expr; fresh: boolean }
  | { step: "success"; test: Expr };

type Operator =
  | ("add" | "subtract" | "multiply" | "floor" | "ceil" | "trunc")
  | ("equal" | "unequal" | "less" | "atmost" | "greater" | "atleast" | "and" | "or");
type RollExpr = { op: "roll"; table: string; modifier: Expr | null; column: Expr | null };
type Expr =
  | { op: "constant"; value: Value }
  | { op: "dice"; dice: string }
  | { op: "read"; place: Place }
  | { op: "not"; of: Expr }
  | { op: "binary"; operator: Operator; left: Expr; right: Expr }
  | { op: "if"; test: Expr; yes: Expr; no: Expr }
  | { op: "cell"; row: Expr; column: number }
  | { op: "member"; of: Expr; row: Expr }
  | { op: "each"; rows: Rows; value: Expr }
  | { op: "fold"; fold: "sum" | "min" | "max"; of: Expr[] }
  | { op: "throw"; dice: Expr }
  | RollExpr
  | { op: "pick"; rows: Rows }
  | { op: "lookup"; table: string; key: Expr }
  | { op: "nested"; row: Expr }
  | { op: "text"; of: Expr }
  | { op: "distance"; from: Expr; to: Expr };

// Runs

type TableRoll = { id: string; way: number; modifier: number };
/** With `apart`, each column is rolled by itself. */
type Start =
  | { what: "dice"; dice: string }
  | ({ what: "table"; apart?: boolean } & Partial<TableRoll> & { id: string })
  | { what: "procedure"; id: string };
/** Values spelled as text. State is keyed by its procedure, a dot, and its name. */
type Spelled = Record<string, string>;
type Answers = { asks?: Spelled; state?: Spelled };

type Budget = { points: number; choose: number | null; max: number };
/** A value that the reader can change, with all that a form needs to offer it. */
type Input = {
  /** What its answers are filed under. A collection's members add `.` and their row's id. */
  key: string;
  label: string;
  value: Value;
  /** The answers that would give this value again. */
  answers: [key: string, spelled: string][];
  range: Bounds | null;
  choices: string[];
  /** The rows that may be chosen or bought, when not all may. */
  rows: number[] | null;
  budget: Budget | null;
  swaps: boolean;
  random: boolean;
};

/** `working` holds what happened while a step's values were worked out, and `sum` its arithmetic. */
type RunEvent =
  | ({ kind: "throw" } & Throw)
  | { kind: "roll"; table: string; index: number; modifier: number; total: number }
  | { kind: "row"; row: RowValue; column: number | null; working: RunEvent[]; then: RunEvent[] }
  | { kind: "say"; text: Styled; working: RunEvent[] }
  | { kind: "value"; label: string; value: Value; sum: string | null; working: RunEvent[] }
  | { kind: "ask"; input: Input; working: RunEvent[] }
  | { kind: "test" | "success"; passed: boolean; sum: string | null; working: RunEvent[] }
  | { kind: "call"; procedure: string; then: RunEvent[] };

type Outcome = {
  events: RunEvent[];
  /** The procedure's own state and values, as the run left them. */
  values: [name: string, value: Value][];
  /** Each piece of state that the run touched, as it left it. */
  kept: Input[];
  /** All state that differs from how it starts. */
  state: Spelled;
};
type FaultName = "endless" | "arithmetic" | "missing" | "budget" | "face" | "answer";
/** `key` names the answer or the piece of state that was refused. */
type Fault = Error & { fault: FaultName; key?: string };
/** `depth` is how many rows and procedures led here. */
type Line = { depth: number; label: string | null; text: Styled; event: RunEvent };

/** The total of each throw of one way that a run can go, while odds are counted. */
type Path = { totals: number[]; taken: number; idle: boolean };
/** Thrown where a path has yet to say what comes next, or has settled what was asked. */
type Pause = { throws: ParsedDice } | { entersFreshLoop: true } | { settles: boolean | number };

/** The theme's words, from `templates/words.toml` and the book's `[words]`. */
declare const WORDS: Record<string, string>;

// The reader's own

/** One table, procedure or map in a shard, as src/render/shards.rs writes it. `html` is its figure on its own page. */
type Stocked = { id: string; href?: string; html?: string; needs: string[]; table?: TableCode; procedure?: Procedure };
/** `time` is in milliseconds since 1970. */
type LogEntry = { title: string; text: string; time: number };
/** All that can be pinned, from src/render/screen.rs. */
type Catalogued = [id: string, title: string, dice: string, page: string];
declare const CATALOGUE: Catalogued[];

// Forms

/** `writes` is whether it can change state, and `state` holds the full name of each piece of state within reach. */
type ProcedureTraits = { rolls: boolean; writes: boolean; checks: boolean; generates: boolean; state: string[] };
/** A run, with the answers that still fitted. `fault` says in words why it stopped early. */
type Attempt = { events: RunEvent[]; asks: Spelled; state: Spelled; fault?: string };
/** What a control may be set to. */
type Offer = { range?: Bounds | null; table?: string; rows?: number[] | null; choices?: string[] };
/** A null value leaves the control blank. */
type Control = { node: HTMLElement; show: (value: Value | null, offer: Offer) => void };
/** A collection that was worked out from the one above it, and is shown in the same boxes. */
type Derived = { label: string; value: Collection };
type FieldView = { input: Input; isBlank: boolean; isLocked?: boolean; working: RunEvent[]; derived: Derived[] };
type FormField = { node: HTMLElement; show: (view: FieldView) => void };
type FieldActions = { choose: (answers: [string, string][]) => void; toggleLock?: () => void; reroll?: () => void; suggestions?: string[] };
type FieldBody = (first: Input, actions: FieldActions) => FormField;
