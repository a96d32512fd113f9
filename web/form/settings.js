// Tells a form's settings, which stay from press to press, from the questions that a run meets on its way.

import { isRoll, nodes, reachable } from "./code.js";

/** @import { ProcedureTraits } from "./types.js" */
/** @import { Procedure, Step } from "../generated.js" */
/** @import { Program } from "../rules/types.js" */

// Calls can multiply, so after this many each procedure is followed only once more.
const MOST_CALLS = 200;

/**
 * An `ask` is a setting if the other settings alone decide that it is reached, and no die has been thrown but a
 * field's own. A generator's fields come among its dice, so there only the first condition holds.
 * @type {(procedure: Procedure, program: Program, generates: boolean) => Pick<ProcedureTraits, "settings" | "check" | "hasOdds">}
 */
export function findSettings(procedure, program, generates) {
  /** @type {ProcedureTraits["settings"]} */
  const settings = new Map();
  const calling = new Set([procedure]);
  let calls = 0;
  /** @type {Step | undefined} */
  let check;
  let [hasRolled, hasAsked, hasOdds] = [false, false, false];

  /**
   * `unsure` holds the names whose values hang on dice, state or a question.
   * @type {(steps: Step[], unsure: Set<string>, inBranch: boolean, given: string[]) => void}
   */
  function walk(steps, unsure, inBranch, given) {
    /** @param {unknown} code */
    const isUnsure = (code) =>
      nodes(code).some(
        (node) => isRoll(node) || (node.op === "read" && (node.place.owner || unsure.has(node.place.name))),
      );
    /** @param {unknown} code */
    const note = (code) => (hasRolled ||= !generates && nodes(code).some(isRoll));
    for (const step of steps) {
      if (step.step === "ask" || step.step === "buy") {
        const { name, random, setting } =
          step.step === "ask" ? step.field : { ...step, random: true, setting: undefined };
        if (given.includes(name)) continue;
        const isSetting =
          setting === undefined ? !inBranch && (random || !hasRolled) : setting && !(inBranch && hasRolled);
        if (isSetting) settings.set(step, (settings.get(step) ?? 0) + 1);
        else hasAsked ||= !setting;
        if (random || !isSetting) unsure.add(name);
      } else if (step.step === "if") {
        const isBranch = inBranch || isUnsure(step.test);
        note(step.test);
        const before = hasRolled;
        walk(step.yes, unsure, isBranch, given);
        const afterYes = hasRolled;
        hasRolled = before;
        walk(step.no, unsure, isBranch, given);
        hasRolled ||= afterYes;
      } else if (step.step === "repeat") {
        walk(step.body, unsure, inBranch, given);
        note(step.until);
      } else if (step.step === "call") {
        const called = program.procedures.get(step.procedure);
        note(step.given);
        if (!called || calling.has(called)) continue;
        const passed = step.given.flatMap(([name, value]) => (isUnsure(value) ? name : []));
        calling.add(called);
        walk(
          called.steps,
          new Set(passed),
          inBranch,
          step.given.map(([name]) => name),
        );
        if (++calls < MOST_CALLS) calling.delete(called);
      } else {
        if (step.step === "assign" && (inBranch || isUnsure([step.member, step.value]))) unsure.add(step.place.name);
        if (step.step === "success" && !check) [check, hasOdds] = [step, !hasAsked];
        note(step);
      }
    }
  }

  walk(procedure.steps, new Set(), false, []);
  const inRow = !check && reachable(procedure, program).find((node) => node.step === "success");
  return inRow ? { settings, check: inRow, hasOdds: !hasAsked } : { settings, check, hasOdds };
}
