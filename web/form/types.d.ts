// What the parts of a form pass among themselves.

import type { Input, RunEvent, Value } from "../generated.js";
import type { AnswerTexts, Bounds, Collection } from "../rules/types.js";

/** `writes` is whether it can change state, and `state` holds the full name of each piece of state within reach. */
export type ProcedureTraits = { rolls: boolean; writes: boolean; checks: boolean; generates: boolean; state: string[] };
/** A run, with the answers that still fitted. `fault` says in words why it stopped early. */
export type Attempt = { events: RunEvent[]; asks: AnswerTexts; state: AnswerTexts; fault?: string };
/** What a control may be set to. */
export type Offer = { range?: Bounds | null; table?: string; rows?: number[] | null; choices?: string[] };
/** A null value leaves the control blank. */
export type Control = { node: HTMLElement; show: (value: Value | null, offer: Offer) => void };
/** A collection that was worked out from the one above it, and is shown in the same boxes. */
export type Derived = { label: string; value: Collection };
export type FieldView = { input: Input; isBlank: boolean; isLocked?: boolean; working: RunEvent[]; derived: Derived[] };
export type FormField = { node: HTMLElement; show: (view: FieldView) => void };
export type FieldActions = {
  choose: (answers: [string, string][]) => void;
  toggleLock?: () => void;
  reroll?: () => void;
  suggestions?: string[];
};
export type FieldBody = (first: Input, actions: FieldActions) => FormField;
