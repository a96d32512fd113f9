// What the parts of search pass among themselves.

import type { Passage } from "../generated.js";

/** A paragraph, or the row with this id. */
export interface PassageLine {
  row: string;
  text: string;
}

/** A folded word, and where it stands in the text that it came from. */
export interface Word {
  text: string;
  start: number;
  end: number;
  isUnspaced: boolean;
}

/** One word of a query. */
export interface Wanted {
  /** What was typed, and then what that may be a typo for. */
  starts: string[];
  isInitial: boolean;
}

export interface Hit {
  number: number;
  score: number;
}

export interface Match {
  text: string;
  marks: [start: number, end: number][];
  /** Where the best mark starts. */
  focus: number;
  /** Whether it has every word. */
  isWhole: boolean;
  fit: number;
}

export interface Answer {
  passage: Passage;
  title: Match;
  row: string;
  line: Match;
}
