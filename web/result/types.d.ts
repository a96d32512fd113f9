// What a roll is made from, and what comes of it.

import type { Outcome, RunEvent, Start } from "../generated.js";
import type { AnswerTexts, Seed } from "../rules/types.js";

/** All that it takes to make the same roll again. `faces` has one for each die, and the seed gives the rest. */
export type Grounds = { start: Start; state: AnswerTexts; seed: Seed; faces?: number[] };
export type Roll = { grounds: Grounds; outcome: Outcome };
/** Faces as a reader typed them. With `readsPairs`, a d100 takes `70 5` as 75. */
export type RealDice = { faces: number[]; readsPairs: boolean };
/** Why a roll has no result. `title` is that of a table that it led to, and `events` are the dice that missed. */
export type Stop = { fault: string; words?: string; title?: string | false; events?: RunEvent[] };
