// Makes a roll of the reader's own: it starts from their saved state, may change that, and goes into their log.

import * as Dice from "../rules/dice.js";
import * as Evaluator from "../rules/evaluate.js";
import * as Log from "../store/log.js";
import * as Saved from "../store/saved.js";
import * as Show from "./show.js";

/** @import { Outcome, Start } from "../generated.js" */
/** @import { Program, Seed } from "../rules/types.js" */

/**
 * Throws a `Fault` if the run cannot end.
 * @type {(program: Program, start: Start, title: string, seed?: Seed, faces?: number[]) => Outcome}
 */
export function runAndRecord(program, start, title, seed = Dice.freshSeed(), faces) {
  const outcome = Evaluator.run(program, start, { state: Saved.get("state") ?? {} }, seed, faces);
  if (outcome.kept.length) Saved.set("state", outcome.state);
  Log.add({ title, text: Show.plain(outcome.events, program) });
  return outcome;
}
