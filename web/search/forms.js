// Finds the book's words that will do for a word of a query: itself, its other forms, longer words and near misses.

import * as Fold from "./fold.js";
import * as Shards from "./shards.js";

/** @import { Entry, Wanted } from "./types.js" */

/** How like the word that was typed each kind of form is. The word itself has 1. */
const LIKENESS = { respelled: 0.95, inflected: 0.85, longer: 0.75, longerThanWord: 0.55 };
const SHORTEST_CORRECTED = 4;
const MOST_CORRECTIONS = 6;
/** Where an initial has more shards than this, too many would be loaded for nothing. */
const MOST_ANTICIPATED = 4;

/**
 * The entries whose keys start so: all of them, or only those in the shard where `start` itself would be.
 * @type {(start: string, isAll?: boolean) => Promise<Entry[]>}
 */
async function entries(start, isAll = false) {
  const { words } = await Shards.index();
  const first = Math.max(0, words.filter((word) => word <= start).length - 1);
  const shards = [...words.keys()].filter((at) => at === first || (isAll && words[at].startsWith(start)));
  return (await Promise.all(shards.map(Shards.words))).flatMap((run) => run.filter(([key]) => key.startsWith(start)));
}

/** @type {(key: string) => Promise<Entry>} */
const entry = async (key) => (await entries(key)).find((entry) => entry[0] === key) ?? [key, "", ""];

/** @param {string} key */
const filedUnder = async (key) => (await entry(key))[2].split(" ").filter(Boolean);

/** @type {(wanted: Wanted, entry: Entry, likeness: number) => void} */
function add({ forms }, [word, postings], likeness) {
  if (postings && likeness > (forms.get(word)?.likeness ?? 0)) forms.set(word, { likeness, postings });
}

/** @type {(typed: string) => Promise<string>} */
const stemOf = async (typed) => Fold.stem(typed, await Shards.stemmer());

/**
 * Lets a word and its inflections do for `wanted`.
 * @type {(wanted: Wanted, word: string, stem: string, likeness: number) => Promise<void>}
 */
async function admit(wanted, word, stem, likeness) {
  const forms = [word, stem, ...(await Promise.all([word, stem].map(filedUnder))).flat()];
  for (const found of await Promise.all(forms.map(entry)))
    add(wanted, found, found[0] === word ? likeness : likeness * LIKENESS.inflected);
}

/**
 * @param {string} text folded
 * @param {string} typed with its accents
 * @returns {Promise<Wanted>}
 */
export async function of(text, typed = text, isUnspaced = false) {
  const isInitial = text.length === 1 && !isUnspaced;
  /** @type {Wanted} */
  const wanted = { text, stem: isUnspaced ? text : await stemOf(typed), isInitial, forms: new Map() };
  const [longer] = await Promise.all([entries(text, !isInitial), admit(wanted, text, wanted.stem, 1)]);
  // Titles are filed by initial, and the running text with that initial would be most of the book.
  if (isInitial && wanted.forms.size) return wanted;
  // "Rest" is a word, and so less likely than "restr" to be the start of "restrained".
  const most = wanted.forms.has(text) ? LIKENESS.longerThanWord : LIKENESS.longer;
  for (const found of longer) add(wanted, found, most * (0.8 + (0.2 * text.length) / found[0].length));
  return wanted;
}

/**
 * Lets "longbow" do for both words of "long bow".
 * @param {Wanted[]} words
 */
export async function admitJoined(words) {
  const joined = words.map(({ text }) => text).join("");
  const stem = await stemOf(joined);
  await Promise.all(words.map((word) => admit(word, joined, stem, LIKENESS.respelled)));
}

/**
 * The words of the compound that the book hyphenates and the reader has not, if there is one.
 * @param {Wanted} wanted
 */
export async function hyphenated({ text, stem }) {
  const find = async (key = "") => (await filedUnder(key)).find((form) => form.includes("-"));
  return ((await find(text)) ?? (await find(stem)))?.split("-");
}

/**
 * Each way to cut it into one of the book's words and the rest, the longest such word first.
 * @param {Wanted} wanted
 */
export async function halves({ text }) {
  const firsts = await Promise.all(Array.from(text.slice(4), (_, at) => entry(text.slice(0, text.length - 2 - at))));
  return firsts.filter(([, postings]) => postings).map(([first]) => [first, text.slice(first.length)]);
}

/**
 * Whether one letter added, dropped, changed or swapped with the next makes them the same.
 * @type {(a: string, b: string) => boolean}
 */
function isOneTypoApart(a, b) {
  // These rule out most words at once. One typo cannot change both ends.
  if (Math.abs(a.length - b.length) > 1) return false;
  if (a[0] !== b[0] && a[a.length - 1] !== b[b.length - 1]) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return [[0, 1], [1, 0], [1, 1], ...(isSwap ? [[2, 2]] : [])].some(([x, y]) => a.slice(at + x) === b.slice(at + y));
}

/** @param {string} typed */
async function corrections(typed) {
  if (typed.length < SHORTEST_CORRECTED) return [];
  const { lengths } = await Shards.index();
  const wanted = lengths.filter((first, at) => first <= typed.length + 1 && !(lengths[at + 1] < typed.length));
  const words = (await Promise.all(wanted.map(Shards.ofLength))).flatMap((list) => list.split(" "));
  const near = words.filter((word) => word !== typed && isOneTypoApart(typed, word));
  // A first letter is seldom the wrong one, and a letter is left out more often than one is added.
  near.sort((a, b) => Number(b[0] === typed[0]) - Number(a[0] === typed[0]) || b.length - a.length);
  return near.slice(0, MOST_CORRECTIONS);
}

/**
 * Loads what one more letter may need: the rest of the words with its initial, or those that it could be a typo for.
 * @type {(wanted: Wanted, mayFail: boolean) => Promise<unknown>}
 */
export async function anticipate({ text, isInitial }, mayFail) {
  // Its answer is not wanted, but finding one loads the lists and warms the code.
  if (!isInitial) return mayFail && corrections(`${text}?`);
  const shards = (await Shards.index()).words.filter((first) => first.startsWith(text));
  return shards.length < MOST_ANTICIPATED && entries(text, true);
}

/**
 * The same word, for which whatever it may be a typo for will do too.
 * @type {(wanted: Wanted) => Promise<Wanted>}
 */
export async function corrected(wanted) {
  const widened = { ...wanted, forms: new Map(wanted.forms) };
  const near = await corrections(wanted.text);
  // The book may have only another form of the word that was meant.
  const meant = near.length ? near : await corrections(wanted.stem);
  await Promise.all(meant.map(async (word) => admit(widened, word, await stemOf(word), LIKENESS.respelled)));
  return widened;
}
