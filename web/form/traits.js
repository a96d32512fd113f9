// What can be told of a procedure before it runs, which decides the kind of form that it gets.

import * as Values from "../rules/values.js";

/** @import { ProcedureTraits } from "./types.js" */
/** @import { Procedure, TableCode } from "../generated.js" */
/** @import { Program } from "../rules/types.js" */

/**
 * Every object inside some compiled code.
 * @type {(code: unknown, found?: any[]) => any[]}
 */
function nodes(code, found = []) {
  if (code && typeof code === "object") {
    found.push(code);
    for (const part of Object.values(code)) nodes(part, found);
  }
  return found;
}

/**
 * The nodes of a procedure, and of each procedure and table that it can reach.
 * @type {(procedure: Procedure, program: Program) => any[]}
 */
function reachable(procedure, { procedures, tables }) {
  const found = nodes(procedure.steps);
  /** @type {Set<Procedure | TableCode>} */
  const seen = new Set([procedure]);
  for (const node of found) {
    const unit = node.step === "call" ? procedures.get(node.procedure) : tables.get(node.table);
    if (!unit || seen.has(unit)) continue;
    seen.add(unit);
    nodes("steps" in unit ? unit.steps : unit.rows, found);
  }
  return found;
}

/** @type {(procedure: Procedure, program: Program) => ProcedureTraits} */
export function of(procedure, program) {
  const all = reachable(procedure, program);
  /** @type {(node: any) => boolean} */
  const isDrawn = (node) => node.step === "buy" || (node.step === "ask" && node.field.random);
  const writes = all.some((node) => node.step === "assign" && node.place.owner);
  const checks = all.some((node) => node.step === "success");
  const draws = nodes(procedure.steps).some(isDrawn);
  const own = procedure.state.map(({ name }) => ({ owner: procedure.id, name }));
  const places = [...own, ...all.flatMap((node) => (node.place?.owner ? node.place : []))];
  return {
    rolls: all.some((node) => node.step === "buy" || /^(dice|throw|roll|pick)$/.test(node.op)),
    writes,
    checks,
    generates: draws && !writes && !checks,
    state: [...new Set(places.map(({ owner, name }) => `${owner}.${name}`))],
  };
}

/**
 * The names of the rows that a field of free text is drawn from.
 * @type {(procedure: Procedure, key: string, program: Program) => string[]}
 */
export function suggestions(procedure, key, program) {
  const field = nodes(procedure.steps).find((node) => node.step === "ask" && node.field.name === key)?.field;
  const drawn = nodes(field?.default).flatMap((node) =>
    node.op === "text" ? (node.of.table ?? node.of.rows?.table ?? []) : [],
  );
  const names = drawn.flatMap((table) =>
    Values.table(table, program).rows.map((_, index) => Values.plain(Values.label({ table, index }, program))),
  );
  return [...new Set(names)];
}
