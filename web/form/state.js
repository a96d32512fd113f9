// The state that a book's procedures keep between runs.

import * as Inputs from "../rules/inputs.js";
import { Machine } from "../rules/machine.js";
import * as Values from "../rules/values.js";
import { program } from "../widgets/book.js";
import { filtered, without } from "./answers.js";

/** @import { Input } from "../generated.js" */
/** @import { AnswerTexts } from "../rules/types.js" */

/**
 * A piece of state by its full name. What the book no longer allows is read as its start.
 * @type {(field: string, state: AnswerTexts) => Input}
 */
export function input(field, state) {
  const [owner, name] = field.split(".");
  try {
    const found = Inputs.stateEntry(new Machine(program, { state }, {}), owner, name);
    return { ...found, answers: Values.toAnswers(field, found.value, program) };
  } catch (stop) {
    const { key } = Object(stop);
    if (!(key in state)) throw stop;
    return input(field, without(state, key));
  }
}

/**
 * The state with some of a field's answers changed. As after a run, what is at its start is left out.
 * @type {(state: AnswerTexts, field: string, answers: [string, string][]) => AnswerTexts}
 */
export function edited(state, field, answers) {
  const start = new Map(input(field, {}).answers);
  const all = { ...state, ...Object.fromEntries(answers) };
  return filtered(all, (key) => all[key] !== start.get(key));
}
