// Reads the faces that a reader threw with real dice and typed in.

import * as Dice from "../rules/dice.js";

/** @import { RealDice } from "../result/types.js" */
/** @import { ParsedDice } from "../rules/types.js" */

/** @type {(dice: ParsedDice, real: RealDice) => boolean} */
function hasFaceForEach(dice, { faces, readsPairs }) {
  const left = [...faces];
  let isShort = false;
  try {
    Dice.roll(dice, (low, high) => {
      isShort ||= !left.length;
      return isShort ? low : Dice.takeFace(left, low, high, readsPairs);
    });
  } catch {
    // A face that its die does not have is refused by the roll, which says why.
  }
  return !isShort;
}

/**
 * Undefined unless there is a face for each of the table's own dice. `35` is two faces of a d66.
 * @type {(typed: string, notation: string) => RealDice | undefined}
 */
export function readFaces(typed, notation) {
  const dice = Dice.read(notation);
  const signed = typed.normalize("NFKC").replace(/[−–]/g, "-");
  // A Fudge die shows a sign alone.
  const text = notation.includes("dF") ? signed.replace(/[-+](?!\d)/g, " $&1 ") : signed;
  if (/[^-+\d\s,;]/.test(text)) return;
  const digits = "digits" in dice && dice.digits > 1 ? dice.digits * dice.count : 0;
  /** @type {number[]} */
  const faces = [];
  for (const [number] of text.matchAll(/(?<!\d)-\d+|\d+/g)) {
    const isDigits = faces.length < digits && !number.startsWith("-");
    faces.push(...(isDigits ? [...number] : [number]).map(Number));
  }
  // `70 5` is one percentile roll, unless that leaves one of the table's dice with no face.
  return [true, false].map((readsPairs) => ({ faces, readsPairs })).find((real) => hasFaceForEach(dice, real));
}
