// Reads a query as it was typed, or else as it was most likely meant, and finds its passages.

import * as Fold from "./fold.js";
import * as Forms from "./forms.js";
import { rank } from "./rank.js";
import * as Shards from "./shards.js";

/** @import { Passage } from "../generated.js" */
/** @import { Hit, Reading, Wanted } from "./types.js" */

const MOST_WORDS = 12;
/** Each way to cut a word in two loads another shard. */
const MOST_CUTS = 2;

/** @type {(parts: string[]) => Promise<Wanted[]>} */
const lookUp = (parts) => Promise.all(parts.map((part) => Forms.of(part)));

/** @type {(typed: string) => Promise<Wanted[]>} */
async function parse(typed) {
  // The last character of an unspaced run is already in the pair before it.
  const cut = Fold.words(typed)
    .filter((word, at, all) => !(word.isUnspaced && [...word.text].length === 1 && all[at - 1]?.end > word.start))
    .slice(0, MOST_WORDS);
  const words = await Promise.all(
    cut.map(({ text, start, end, isUnspaced }) => Forms.of(text, typed.slice(start, end), isUnspaced)),
  );
  await Promise.all(words.slice(1).map((word, at) => Forms.admitJoined([words[at], word])));
  const withCompounds = words.map(async (word) => {
    const parts = await lookUp((await Forms.hyphenated(word)) ?? []);
    // The book may also have it as one word, which then does for each part.
    for (const part of parts) part.forms = new Map([...part.forms, ...word.forms]);
    return parts.length ? parts : [word];
  });
  return (await Promise.all(withCompounds)).flat();
}

/**
 * What a query that finds nothing may stand for: it has a typo, or lacks a space.
 * @type {(words: Wanted[]) => Promise<Wanted[][]>}
 */
async function guesses(words) {
  const unknown = words.find((word) => !word.forms.size);
  const corrected = words.map((word) => (unknown && word.forms.size ? word : Forms.corrected(word)));
  const cuts = async () => (unknown ? (await Forms.halves(unknown)).slice(0, MOST_CUTS) : []);
  const [respelled, halves] = await Promise.all([
    Promise.all(corrected),
    cuts().then((all) => Promise.all(all.map(lookUp))),
  ]);
  return [respelled, ...halves.map((pair) => words.flatMap((word) => (word === unknown ? pair : [word])))];
}

/** @type {(typed: string) => Promise<Reading & {isCorrected: boolean}>} */
export async function run(typed) {
  const words = await parse(typed);
  if (!words.length) return { words, hits: [], isCorrected: false };
  const { passages } = await Shards.index();
  const hits = rank(words, passages);
  if (hits.length) return { words, hits, isCorrected: false };
  const readings = (await guesses(words)).map((words) => ({ words, hits: rank(words, passages) }));
  const [best] = readings.sort((a, b) => (b.hits[0]?.score ?? 0) - (a.hits[0]?.score ?? 0));
  return { ...best, isCorrected: true };
}

/**
 * How many shards of text they need that are not loaded yet.
 * @param {Hit[]} hits
 */
export async function countLoads(hits) {
  const { texts } = await Shards.index();
  return new Set(hits.map(({ number }) => number % texts).filter((shard) => !Shards.hasText(shard))).size;
}

/** @type {(hit: Hit) => Promise<Passage | undefined>} */
export async function passage({ number }) {
  const { texts } = await Shards.index();
  return (await Shards.text(number % texts))[Math.floor(number / texts)];
}
