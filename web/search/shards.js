// Loads the pieces of the search index, which src/write/site/search describes.

import { load } from "../page/load.js";

/** @import { Passage, SearchIndex } from "../generated.js" */
/** @import { Entry, PassageLine } from "./types.js" */

/** @type {Map<string, unknown>} */
const loaded = new Map();

/** @type {(name: string, path?: string) => Promise<any>} */
const get = (name, path = `search/${name}.js`) => load(path).then(() => loaded.get(name));

/** @type {(passage: Passage) => PassageLine[]} */
export const lines = ({ text, lead }) =>
  (lead ?? text)
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const tab = line.indexOf("\t");
      return { row: tab < 0 || lead ? "" : line.slice(0, tab), text: line.slice(tab + 1) };
    });

/** @type {() => Promise<SearchIndex>} */
export const index = () => get("index");
/** @type {(number: number) => Promise<Passage[]>} */
export const text = (number) => get(`text-${number}`);
/** @type {(number: number) => boolean} */
export const hasText = (number) => loaded.has(`text-${number}`);
/** @type {(number: number) => Promise<Entry[]>} */
export const words = (number) => get(`words-${number}`);
/** @type {(length: number) => Promise<string>} */
export const ofLength = (length) => get(`length-${length}`);
/** @type {() => Promise<(word: string) => string>} */
export const stemmer = () => index().then(({ stemmer }) => (stemmer ? get("stemmer", stemmer) : String));

// Each shard is a script that calls this.
Object.assign(window, { Shards: { put: loaded.set.bind(loaded) } });
