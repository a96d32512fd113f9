// Chooses the line of a passage that answers a query best, and marks the query's words in it.

import { make } from "../page/dom.js";
import * as Fold from "./fold.js";
import * as Shards from "./shards.js";

/** @import { Passage } from "../generated.js" */
/** @import { Answer, Match, Wanted } from "./types.js" */

// In characters.
const LENGTH = 170;
const RUN_UP = 45;

/**
 * Where the words are in the text, and how well it fits: 1 for each word, and more where they are whole or in order.
 * @type {(text: string, wanted: Wanted[]) => Match}
 */
function match(text, wanted) {
  const worth = wanted.map(() => 0);
  /** @type {[number, number][]} */
  const marks = [];
  /** @type {boolean[]} */
  let before = [];
  let [focus, best] = [0, 0];
  for (const word of Fold.words(text)) {
    const starts = wanted.map(({ starts }) => starts.find((start) => word.text.startsWith(start)));
    for (const [at, start] of starts.entries()) {
      if (!start || (wanted[at].isInitial && at > 0 && start !== word.text && !before[at - 1])) continue;
      const value = 1 + (start === word.text ? 0.01 : 0) + (before[at - 1] ? 0.3 : 0);
      worth[at] = Math.max(worth[at], value);
      const end = word.isUnspaced && start !== word.text ? word.start + start.length : word.end;
      const last = marks.at(-1);
      if (last && last[1] >= word.start) last[1] = Math.max(last[1], end);
      else marks.push([word.start, end]);
      if (value > best) [focus, best] = [marks[marks.length - 1][0], value];
    }
    before = starts.map(Boolean);
  }
  return { text, marks, focus, isWhole: worth.every(Boolean), fit: worth.reduce((sum, value) => sum + value, 0) };
}

/**
 * The text around the best match, with `<mark>` on the words.
 * @type {(match: Match) => (Node | string)[]}
 */
export function marked({ text, marks, focus }) {
  let from = Math.max(0, Math.min(focus - RUN_UP, text.length - LENGTH));
  let to = Math.min(text.length, from + LENGTH);
  // Cut at spaces where there are any, and never inside a character.
  if (from > 0) from += text.slice(from, focus).search(/ |^[\udc00-\udfff]/) + 1;
  if (to < text.length) to -= /( \S{0,20}|[\ud800-\udbff])$/.exec(text.slice(focus, to))?.[0].length ?? 0;
  /** @type {(Node | string)[]} */
  const parts = from > 0 ? ["…"] : [];
  for (const [start, end] of marks.filter(([start]) => start >= from && start < to)) {
    parts.push(text.slice(from, start), make("mark", {}, text.slice(start, end)));
    from = end;
  }
  return [...parts, text.slice(from, to), to < text.length ? "…" : ""];
}

/** @type {(passage: Passage, wanted: Wanted[]) => Answer} */
export function of(passage, wanted) {
  const title = match(passage.title, wanted);
  const lines = Shards.lines(passage);
  if (title.isWhole) {
    const opening = lines
      .slice(0, 12)
      .map(({ text }) => text)
      .join(lines.some(({ row }) => row) || passage.lead?.includes("\t") ? "; " : " ");
    return { passage, title, row: "", line: { ...match(opening, wanted), focus: 0 } };
  }
  let answer = { passage, title, row: "", line: match(lines[0]?.text ?? "", []) };
  for (const { row, text } of lines) {
    const line = match(text, wanted);
    if (line.fit > answer.line.fit) answer = { passage, title, row, line };
  }
  return answer;
}
