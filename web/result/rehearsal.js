// Settles a roll's faces where the seed alone does not: real dice, and tables with No repeats on.
//
// A row that has come up is thrown for again on the spot, which leaves the odds of every other table in the chain as
// they are. The faces that stood then make the roll itself, so a link to it needs no list of rows.

import * as Dice from "../rules/dice.js";
import * as Evaluator from "../rules/evaluate.js";
import { Machine } from "../rules/machine.js";
import * as Odds from "../rules/odds.js";
import { programOf } from "../rules/program.js";
import * as TableRows from "../rules/rows.js";
import * as Values from "../rules/values.js";

/** @import { TableCode } from "../generated.js" */
/** @import { FaceSource, Program, TableRoll } from "../rules/types.js" */
/** @import { SavedValues } from "../store/types.js" */
/** @import { Grounds, RealDice } from "./types.js" */

/** @typedef {SavedValues["drawn"]} Drawn */

/** Enough to find the last row of a 3d6 or d1000 table, and few enough not to keep the reader waiting. */
const MOST_TRIES = 100000;

/** @param {unknown} stop */
function allowMiss(stop) {
  if (Object(stop).fault !== "missing") throw stop;
}

/**
 * Throws a table's own dice until they miss it, or land on a row that is not used. Undefined if none is left.
 * @type {(table: TableCode, roll: TableRoll, used: Set<string>, source: FaceSource) => {faces: number[], row?: string, tries: number} | undefined}
 */
function draw(table, roll, used, source) {
  const chances = used.size ? Odds.rows(table, roll.way, roll.modifier) : null;
  const canCome = table.rows.filter((_, index) => chances?.[index][0]);
  if (canCome.length && canCome.every(({ id }) => used.has(id))) return;
  const program = programOf({ tables: [table], procedures: [] });
  for (let tries = 1; tries <= MOST_TRIES; tries++) {
    // On a path a row's holes are left unrolled.
    const machine = new Machine(program, {}, { path: { totals: [], taken: 0, isFixed: false } });
    machine.source = source;
    let row;
    try {
      row = table.rows[TableRows.roll(machine, roll).index].id;
    } catch (stop) {
      allowMiss(stop);
    }
    if (row === undefined || !used.has(row)) return { faces: machine.faces, row, tries };
  }
}

/**
 * Gives the faces to roll with, if any are needed, and the rows that will then have come up, if those change.
 * Throws a `Stop` if a table has no row left, or a real die has no such face or no roll to go to.
 * @type {(program: Program, grounds: Grounds, before: Drawn, real?: RealDice) => {faces?: number[], drawn?: Drawn}}
 */
export function rehearse(program, { start, state, seed }, before, real) {
  const machine = new Machine(program, { state }, { seed });
  const seeded = Dice.faceSource(seed);
  const typed = [...(real?.faces ?? [])];
  /** @type {number[]} */
  const settled = [];
  /** @type {Drawn | undefined} */
  let drawn;
  let realCount = 0;
  let wasRethrown = false;

  /** @type {FaceSource} */
  const fresh = (low, high) => {
    if (!typed.length) return seeded(low, high);
    realCount++;
    return Dice.takeFace(typed, low, high, real?.readsPairs);
  };
  /** @type {FaceSource} */
  const source = (low, high) => settled.shift() ?? fresh(low, high);
  machine.source = source;
  machine.beforeRoll = (roll) => {
    const used = (drawn ?? before)[roll.id];
    // What is thrown aside comes from faces of its own, which no link could carry.
    if (!Array.isArray(used) || machine.source !== source) return;
    const table = Values.table(roll.id, program);
    // Real dice stand as they fell.
    const found = draw(table, roll, new Set(typed.length ? [] : used), fresh);
    if (!found) throw { fault: "drawn", words: WORDS.all_drawn, title: roll.id !== Object(start).id && table.title };
    settled.push(...found.faces);
    wasRethrown ||= found.tries > 1;
    if (found.row && !used.includes(found.row)) drawn = { ...(drawn ?? before), [roll.id]: [...used, found.row] };
  };

  try {
    Evaluator.begin(machine, start);
    if (typed.length) throw { fault: "surplus", words: WORDS.faces_left.replace("{}", typed.join(" ")) };
  } catch (stop) {
    // A roll that misses its table is made all the same, and says so.
    allowMiss(stop);
  }
  return { faces: wasRethrown ? machine.faces : real && machine.faces.slice(0, realCount), drawn };
}
