// Finds the passages that have every word of a query, best first.

import * as Fold from "./fold.js";
import * as Shards from "./shards.js";

/** @import { Passage, SearchIndex } from "../generated.js" */
/** @import { Hit, Wanted } from "./types.js" */

// These four are as in src/write/site/search.
const BASE = 32;
const DIGIT_ZERO = "(".charCodeAt(0);
const WEIGHT_ZERO = "^".charCodeAt(0);
const MOST_USES = 7;
const MOST_WORDS = 12;
const SHORTEST_CORRECTED = 4;
const MOST_CORRECTIONS = 6;

/** @type {(typed: string) => Wanted[]} */
function parse(typed) {
  // The last character of an unspaced run is already in the pair before it.
  const words = Fold.words(typed).filter(
    (word, at, all) => !(word.isUnspaced && [...word.text].length === 1 && all[at - 1]?.end > word.start),
  );
  return words
    .slice(0, MOST_WORDS)
    .map(({ text, isUnspaced }) => ({ starts: [text], isInitial: text.length === 1 && !isUnspaced }));
}

/**
 * Each posting's passage and weight.
 * @param {string} postings
 */
function* read(postings) {
  for (let at = 0, passage = 0, step = 0; at < postings.length; at++) {
    const code = postings.charCodeAt(at);
    if (code < WEIGHT_ZERO) {
      step = step * BASE + code - DIGIT_ZERO;
    } else {
      [passage, step] = [passage + step, 0];
      yield [passage, code - WEIGHT_ZERO];
    }
  }
}

/**
 * How much each passage weighs for the words that start in any of these ways.
 * @param {Wanted} wanted
 * @param {SearchIndex} index
 */
async function weigh({ starts, isInitial }, index) {
  /** @type {Map<number, number>} */
  const weights = new Map();
  await Promise.all(
    starts.map(async (start) => {
      const first = index.words.filter((word) => word <= start).length - 1;
      const shards = [...index.words.keys()].filter((at) => at === first || index.words[at].startsWith(start));
      const runs = await Promise.all(shards.slice(0, isInitial ? 1 : undefined).map(Shards.words));
      for (const [word, postings] of runs.flat().filter(([word]) => word.startsWith(start))) {
        const likeness = word === start ? 1 : 0.5 + (0.3 * start.length) / word.length;
        for (const [passage, weight] of read(postings)) {
          const worth = likeness * (weight > MOST_USES ? weight : Math.sqrt(weight));
          weights.set(passage, Math.max(worth, weights.get(passage) ?? 0));
        }
      }
    }),
  );
  return weights;
}

/** @type {(words: Wanted[], weights: Map<number, number>[], index: SearchIndex) => Hit[]} */
function rank(words, weights, index) {
  // A lone letter beside other words is one that is still being typed, and rules nothing out.
  const needed = weights.filter((_, at) => !words[at].isInitial || words.every((word) => word.isInitial));
  const rarity = weights.map(
    (found) => Math.log(2 + index.passages / (found.size || 1)) * (needed.includes(found) ? 1 : 0.2),
  );
  const numbers = [...needed[0].keys()].filter((number) => needed.every((found) => found.has(number)));
  const hits = numbers.map((number) => ({
    number,
    score: weights.reduce((sum, found, at) => sum + (found.get(number) ?? 0) * rarity[at], 0),
  }));
  return hits.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || a.number - b.number);
}

/**
 * Whether one letter added, dropped, changed or swapped with the next makes them the same.
 * @type {(a: string, b: string) => boolean}
 */
function isOneTypoApart(a, b) {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return [[0, 1], [1, 0], [1, 1], ...(isSwap ? [[2, 2]] : [])].some(([x, y]) => a.slice(at + x) === b.slice(at + y));
}

/** @type {(wanted: Wanted, index: SearchIndex) => Promise<Wanted>} */
async function withCorrections(wanted, index) {
  const [typed] = wanted.starts;
  if (typed.length < SHORTEST_CORRECTED) return wanted;
  const lists = await Promise.all(
    index.lengths.filter((length) => Math.abs(length - typed.length) <= 1).map(Shards.ofLength),
  );
  const near = lists.flatMap((list) => list.split(" ")).filter((word) => word !== typed && isOneTypoApart(typed, word));
  // A first letter is seldom the wrong one, and a letter is left out more often than one is added.
  near.sort((a, b) => Number(b[0] === typed[0]) - Number(a[0] === typed[0]) || b.length - a.length);
  return { ...wanted, starts: [typed, ...near.slice(0, MOST_CORRECTIONS)] };
}

/** @type {(typed: string) => Promise<{words: Wanted[], hits: Hit[], isCorrected: boolean}>} */
export async function run(typed) {
  const asTyped = parse(typed);
  if (!asTyped.length) return { words: [], hits: [], isCorrected: false };
  const index = await Shards.index();
  /** @param {Wanted[]} words */
  const weighAll = (words) => Promise.all(words.map((word) => weigh(word, index)));
  const weights = await weighAll(asTyped);
  const hits = rank(asTyped, weights, index);
  if (hits.length) return { words: asTyped, hits, isCorrected: false };
  const areAllKnown = weights.every((found) => found.size);
  const words = await Promise.all(
    asTyped.map((word, at) => (areAllKnown || !weights[at].size ? withCorrections(word, index) : word)),
  );
  return { words, hits: rank(words, await weighAll(words), index), isCorrected: true };
}

/** @type {(hit: Hit) => Promise<Passage | undefined>} */
export async function passage({ number }) {
  const { texts } = await Shards.index();
  return (await Shards.text(number % texts))[Math.floor(number / texts)];
}
