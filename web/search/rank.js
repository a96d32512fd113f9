// Scores the passages that have every word of a query. What is named as the query comes before what mentions it.

/** @import { Hit, Presence, Wanted } from "./types.js" */

// These five are as in src/write/site/search/postings.rs.
const BASE = 32;
const DIGIT_ZERO = "(".charCodeAt(0);
const WEIGHT_ZERO = "^".charCodeAt(0);
const MOST_USES = 7;
const LONGEST_NAME = 5;
/** What it is worth to be the whole name of each kind of `Named` in names.rs. A mention is worth about 1. */
const WORTH = [11, 15, 28, 40, 44];
/** So little that no number of uses lifts an inflected form over the one that was typed. */
const USE = 0.02;
/** How far a word that is not in a name goes towards asking for it: from the titles above it, or from its text. */
const CREDIT = { context: 0.7, mention: 0.3 };

/**
 * What the word is in each passage that has any of its forms.
 * @param {Wanted} wanted
 */
function presences({ forms }) {
  /** @type {Map<number, Presence>} */
  const found = new Map();
  for (const { likeness, postings } of forms.values()) {
    for (let at = 0, passage = 0, step = 0; at < postings.length; at++) {
      const code = postings.charCodeAt(at);
      if (code < WEIGHT_ZERO) {
        step = step * BASE + code - DIGIT_ZERO;
        continue;
      }
      passage += step;
      step = 0;
      const presence = found.get(passage) ?? { isContext: false, uses: 0, likeness: 0, names: [] };
      found.set(passage, presence);
      note(presence, code - WEIGHT_ZERO, likeness);
    }
  }
  return found;
}

/** @type {(presence: Presence, weight: number, likeness: number) => void} */
function note(presence, weight, likeness) {
  if (weight === 0) presence.isContext = true;
  else presence.likeness = Math.max(presence.likeness, likeness);
  if (weight <= MOST_USES) {
    presence.uses = Math.min(MOST_USES, presence.uses + weight);
    return;
  }
  const place = weight - MOST_USES - 1;
  const [kind, share] = [Math.floor(place / LONGEST_NAME), 1 / (LONGEST_NAME - (place % LONGEST_NAME))];
  const best = presence.names[kind];
  if (!best || fit(share, likeness) > fit(best.share, best.likeness)) presence.names[kind] = { share, likeness };
}

/**
 * How nearly a name is the query, from 0 to 1.
 * @param {number} covered how much of the name is in the query
 * @param {number} asked how much of the query is in the name
 */
const fit = (covered, asked) => asked ** 2 * (covered > 0.99 ? 1 : 0.25 + 0.3 * covered);

/**
 * @param {(Presence | undefined)[]} words what each word of the query is in one passage
 * @param {number[]} importance each word's share of the query
 */
function score(words, importance) {
  /** @type {(value: (word: Presence) => number) => number} */
  const mean = (value) => words.reduce((sum, word, at) => sum + (word ? value(word) * importance[at] : 0), 0);
  const mentioned = mean(({ likeness, uses }) => likeness * (1 + USE * uses));
  // A common word is in thousands of passages, and in the names of few.
  if (!words.some((word) => word?.names.length)) return mentioned;
  const named = WORTH.map((worth, kind) => {
    const covered = words.reduce((sum, word) => sum + (word?.names[kind]?.share ?? 0), 0);
    if (!covered) return 0;
    const asked = mean(
      ({ names, isContext }) => names[kind]?.likeness ?? (isContext ? CREDIT.context : CREDIT.mention),
    );
    return worth * fit(covered, asked);
  });
  return mentioned + Math.max(...named);
}

/**
 * Best first.
 * @param {Wanted[]} words
 * @param {number} passages how many the book has
 * @returns {Hit[]}
 */
export function rank(words, passages) {
  const found = words.map(presences);
  // A lone letter beside other words is one that is still being typed, and rules nothing out.
  const needed = found.filter((_, at) => !words[at].isInitial || words.every((word) => word.isInitial));
  const rarity = found.map((each) => Math.log(2 + passages / (each.size || 1)) * (needed.includes(each) ? 1 : 0.2));
  const total = rarity.reduce((sum, each) => sum + each);
  const importance = rarity.map((each) => each / total);
  const numbers = [...needed[0].keys()].filter((number) => needed.every((each) => each.has(number)));
  const hits = numbers.map((number) => {
    const presence = found.map((each) => each.get(number));
    return { number, score: score(presence, importance) };
  });
  return hits.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || a.number - b.number);
}
