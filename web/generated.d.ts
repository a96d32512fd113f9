// Generated from the Rust types by `UPDATE_TYPES=1 cargo test --lib script_types`.

import type { Styled, Template } from "./rules/text.js";

export type Answers = { asks: { [key in string]: string },
/**
 * Keyed by the procedure that keeps it, a dot, and its name.
 */
state: { [key in string]: string }, };

export type Budget = { points: number, choose: number | null, max: number, };

/**
 * Something that can be pinned: its id, its title, its dice, its page's title, and what tells it from
 * others with that title.
 */
export type CatalogueEntry = [string, string, string, string, string];

export type DeckCard = {
/**
 * What saved discards know it by. It has no spaces.
 */
id: string, row: number,
/**
 * Its weight in a draw, which is 1 unless the deck's dice favour some rows.
 */
ways: number,
/**
 * Which playing card it is.
 */
face?: string, };

/**
 * Some units together with all that they need.
 */
export type Dependencies = { tables: Array<TableCode>, procedures: Array<Procedure>, };

export type Expr = { "op": "constant", value: Value, } | { "op": "dice", dice: Notation, } | { "op": "read", place: Place, label?: string, } | { "op": "not", of: Expr, } | { "op": "binary", operator: Operator, left: Expr, right: Expr, } | { "op": "if", test: Expr, yes: Expr, no: Expr, } | { "op": "cell", row: Expr, column: number, } | { "op": "member", of: Expr, row: Expr, } | { "op": "each", rows: Rows, value: Expr, } | { "op": "fold", fold: Fold, of: Array<Expr>, } | { "op": "throw", dice: Expr, } | { "op": "roll", table: string, modifier: Expr | null, column: Expr | null, } | { "op": "pick", rows: Rows, } | { "op": "lookup", table: string, key: Expr,
/**
 * The second die's total.
 */
second?: Expr, } | { "op": "nested", row: Expr, } | { "op": "text", of: Expr, } | { "op": "distance", from: Expr, to: Expr, } | { "op": "template", parts: Template, } | { "op": "list", items: Array<Expr>, } | { "op": "join", left: Expr, right: Expr, } | { "op": "items", of: Expr, } | { "op": "map", name: string, list: Expr, test: Expr | null, value: Expr | null,
/**
 * Neither the test nor the value rolls or changes anything.
 */
is_pure: boolean, } | { "op": "count", of: Expr, } | { "op": "in", item: Expr, list: Expr, } | { "op": "index", list: Expr, at: Expr, } | { "op": "range", from: Expr, to: Expr, } | { "op": "choose", list: Expr, } | { "op": "draw", from: Expr, count: Expr, odds: Array<[string, Array<RowOdds>]>, } | { "op": "left", table: string, } | { "op": "pool", count: Expr, die: Expr, } | { "op": "reroll", pool: Expr, low: Expr, high: Expr | null, } | { "op": "call", procedure: string, given: Array<[string, Expr]>, } | { "op": "part", of: Expr, name: string, } | { "op": "column", row: Expr, name: Expr, } | { "op": "case", of: Expr, label: string, cases: Array<[string, Expr]>, };

export type Face = {
/**
 * Zero for a Fudge die.
 */
sides: number, value: number, kept: boolean, };

/**
 * A value that the reader may give: an `ask`, or a piece of state.
 */
export type Field = { name: string, label: string, default: Expr, range: [number, number] | null, choices: Array<string>,
/**
 * What a translation shows for each choice.
 */
labels?: Array<string>, from: Rows | null, swaps: boolean,
/**
 * Whether the default is left to chance.
 */
random: boolean,
/**
 * Whether a form keeps the answer from press to press. Without it, the form goes by where the `ask` stands.
 */
setting?: boolean,
/**
 * For a list, a blank item, which shows what kind its items are.
 */
item?: Value,
/**
 * It is the draw that a `for` goes through. A reader may change it, but is never stopped and asked.
 */
is_implied?: boolean,
/**
 * Whether it is state that is worked out whenever it is read, and never saved.
 */
derived?: boolean, track?: Track, };

/**
 * A row's cells with their holes rolled, and the faces that would roll them so again.
 */
export type Filled = { cells: Array<Styled>, faces: Array<number>, };

export type Fold = "sum" | "min" | "max";

/**
 * Hexes have flat tops, and every second column sits half a hex lower.
 */
export type Hex = { column: number, line: number, };

/**
 * A value that the reader can change, with all that a form needs to offer it.
 */
export type Input = {
/**
 * What its answers are filed under. A collection's members add `.` and their row's id, and a list's items `.`
 * and their place.
 */
key: string, label: string, value: Value,
/**
 * The answers that would give this value again.
 */
answers: Array<[string, string]>, range: [number, number] | null, choices: Array<string>, labels?: Array<string>,
/**
 * The rows that may be chosen or bought, when not all may.
 */
rows: Array<number> | null, budget: Budget | null, swaps: boolean, random: boolean,
/**
 * For a list, a blank item.
 */
item?: Value, };

export type List = { list: Array<Value>,
/**
 * In a pool, the die that each item is a face of.
 */
dice?: Array<Notation | null>,
/**
 * Only while odds are counted, and then the items are in no true order. An item with a throw stands for any
 * face of its class in that throw.
 */
throws?: Array<number | null>, };

/**
 * A roll, such as `16+5d6`. Parsing has shown that every total fits in 32 bits.
 */
export type Notation = string;

export type Operator = "add" | "subtract" | "multiply" | "floor" | "ceil" | "trunc" | "equal" | "unequal" | "less" | "atmost" | "greater" | "atleast" | "and" | "or";

export type Outcome = { events: Array<RunEvent>,
/**
 * The procedure's own state and values, as the run left them.
 */
values: Array<[string, Value]>,
/**
 * Each piece of state that the run touched, as it left it.
 */
kept: Array<Input>,
/**
 * All state that differs from how it starts, written as answers.
 */
state: { [key in string]: string }, };

/**
 * What a page holds for its widgets.
 */
export type PageProgram = {
/**
 * What must be loaded, with all that it needs, before they can run.
 */
later?: Array<string>, uses_lists?: boolean, tables: Array<TableCode>, procedures: Array<Procedure>, };

/**
 * A section, table or procedure as plain text.
 */
export type Passage = { path: string,
/**
 * The titles above its page in the contents, outermost first.
 */
part?: Array<string>,
/**
 * The page's title.
 */
page: string,
/**
 * The headings above it on its page, outermost first.
 */
within?: Array<string>,
/**
 * Empty for the opening of a page.
 */
anchor: string, title: string,
/**
 * A line for each paragraph or row. A row's line starts with its id and a tab.
 */
text: string,
/**
 * What follows a heading that has no text of its own.
 */
lead?: string,
/**
 * The id of the table that the title names, if that can be rolled.
 */
rolls?: string,
/**
 * The anchor of the heading that gives a page's title.
 */
heading?: string,
/**
 * The anchor, name and definition of each term that it defines.
 */
terms?: Array<[string, string, string]>, };

export type Place = {
/**
 * The procedure whose state this is. None for a value of the running steps.
 */
owner?: string, name: string, };

export type Procedure = { id: string, title: string, state: Array<Field>, steps: Array<Step>,
/**
 * Fewer steps with the same chance of success, to count that by.
 */
deciding?: Array<Step>,
/**
 * In a translation, the words that its runs may save: the original's, and those shown.
 */
phrases?: Array<[string, string]>,
/**
 * The words on its button.
 */
button?: string, sheet?: Sheet,
/**
 * The sheet that a generator's results are kept on.
 */
kept_as?: string, };

export type RollCode = { name: string,
/**
 * What rules call it, where `name` is a translation.
 */
original?: string, dice: Notation, second?: Notation, };

export type RowCode = { id: string, name?: string,
/**
 * What rules call it, where `name` is a translation.
 */
original?: string, keys: Array<Array<[number, number]>>, second?: Array<[number, number]>, cells: Array<Template>,
/**
 * How the whole row reads, where that is not just its cells in order.
 */
line?: Array<Styled[number] | number>,
/**
 * What the typed columns hold. Empty when every column is text.
 */
values?: Array<Value | null>, then?: Array<Step>, hex?: Hex, };

/**
 * The ways to roll a row, and the first row that reads the same. A draw takes such rows for one.
 */
export type RowOdds = [number, number];

export type RowValue = { table: string, index: number, filled?: Filled, };

/**
 * The rows of a table that pass a test, each known in turn as `name`.
 */
export type Rows = { table: string, name: string, test: Expr | null, };

/**
 * `working` holds what happened while a step's values were worked out, and `sum` its arithmetic.
 */
export type RunEvent = { "kind": "throw" } & Throw | { "kind": "pool", faces: Array<Face>, is_thrown: boolean, is_counted: boolean, } | { "kind": "roll", table: string, index: number, modifier: number, total: number,
/**
 * The playing card that was drawn. A draw has no throw before it.
 */
card?: string, } | { "kind": "row", row: RowValue, column: number | null, working: Array<RunEvent>, then: Array<RunEvent>, } | { "kind": "say", text: Styled, working: Array<RunEvent>, } | { "kind": "value", label: string, value: Value, sum: string | null, working: Array<RunEvent>, } | { "kind": "ask", input: Input, working: Array<RunEvent>, } | { "kind": "test", passed: boolean, sum: string | null, working: Array<RunEvent>, } | { "kind": "success", label: string | null, passed: boolean, sum: string | null, working: Array<RunEvent>, } | { "kind": "call", procedure: string, then: Array<RunEvent>, };

/**
 * What the `index` shard holds.
 */
export type SearchIndex = { passages: number,
/**
 * How many text shards there are.
 */
texts: number,
/**
 * The first key of each word shard.
 */
words: Array<string>,
/**
 * The length that each list of words starts at.
 */
lengths: Array<number>,
/**
 * The path of the script that stems the book's language, if any does.
 */
stemmer: string | null, };

/**
 * One table, procedure or map in a shard.
 */
export type ShardEntry = { id: string, href?: string, needs: Array<string>, uses_lists?: boolean, procedure?: Procedure, table?: TableCode,
/**
 * Its figure, as on its own page.
 */
html?: string, };

export type Sheet = {
/**
 * The procedure whose results are kept on it.
 */
generator: string | null,
/**
 * The state that a character has of its own. The rest is derived.
 */
fields: Array<SheetField>, taps: Array<Tap>,
/**
 * On a sheet that no one described, the field for whatever else its generator told.
 */
remainder: string | null, };

export type SheetField = { name: string,
/**
 * A new character's value, where that hangs on the generator's values or on other fields.
 */
initial?: Expr,
/**
 * The name of the state that it cannot rise above.
 */
max?: string,
/**
 * Its names in earlier editions.
 */
was?: Array<string>, };

/**
 * What to run.
 */
export type Start = { "what": "dice", dice: Notation, } | { "what": "table", id: string, way: number, modifier: number, apart: boolean, } | { "what": "procedure", id: string, };

export type Step = { "step": "ask", field: Field, } | { "step": "buy", name: string, label: string, from: Rows, points: Expr, choose: Expr | null, max: Expr | null, } | { "step": "assign", place: Place, member: Expr | null, label: string | null, value: Expr, } | { "step": "say", text: Template, } | { "step": "show", row: Expr, } | { "step": "call", procedure: string, given: Array<[string, Expr]>, } | { "step": "if", test: Expr, yes: Array<Step>, no: Array<Step>, } | { "step": "repeat", body: Array<Step>, until: Expr, fresh: boolean, } | { "step": "for", name: string, list: Expr, body: Array<Step>, } | { "step": "shuffle", table: string, } | { "step": "success", test: Expr, label: string | null, };

export type TableCode = { id: string, title: string, rolls: Array<RollCode>, columns: Array<string>,
/**
 * What rules call them, where readers see a translation.
 */
original_columns?: Array<string>,
/**
 * In a translation, the words that its runs may save: the original's, and those shown.
 */
phrases?: Array<[string, string]>, rows: Array<RowCode>, modifier?: [number, number], clamps: boolean,
/**
 * Its cards, if it is dealt from and not rolled.
 */
deck?: Array<DeckCard>,
/**
 * Whether a result that names one of its rows shows that row's card.
 */
has_cards?: boolean, };

/**
 * Steps that the sheet offers. On a collection they know the row that was tapped as `row`.
 */
export type Tap = { title: string, steps: Array<Step>,
/**
 * Loaded only at the tap, so that a page that reads one field does not hold every rule.
 */
needs: Array<string>,
/**
 * Whether the tap itself runs them, before the reader has seen their form.
 */
is_roll: boolean, };

export type Throw = { dice: Notation, faces: Array<Face>, total: number, };

/**
 * A way to show a small number.
 */
export type Track = "boxes" | "clock";

export type Value = number | boolean | Styled | { dice: Notation, } | RowValue | { table: string, items: Array<Value>, } | List | { table: string, } | { procedure: string, values: Array<[string, Value]>, };
