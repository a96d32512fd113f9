// The state that a book's procedures keep between runs.

import * as Inputs from "../rules/inputs.js";
import { Machine } from "../rules/machine.js";
import * as Values from "../rules/values.js";
import * as Saved from "../store/saved.js";
import { program } from "../widgets/book.js";
import { without } from "./answers.js";

/** @import { Input } from "../generated.js" */
/** @import { AnswerTexts } from "../rules/types.js" */

/** @type {() => AnswerTexts} */
export const read = () => ({ ...Saved.get("state") });

/** @param {AnswerTexts} state */
export const write = (state) => Saved.set("state", state);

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
