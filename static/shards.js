// Loads the pieces of the search index, which src/render/search describes.

const Shards = (() => {
  /** @type {Map<string, unknown>} */
  const loaded = new Map();

  /** @type {(name: string) => Promise<any>} */
  const get = (name) => Page.load(`search/${name}.js`).then(() => loaded.get(name));

  /** @type {(passage: Passage) => PassageLine[]} */
  const lines = ({ text, lead }) => (lead ?? text).split("\n").filter(Boolean).map((line) => {
    const tab = line.indexOf("\t");
    return { row: tab < 0 || lead ? "" : line.slice(0, tab), text: line.slice(tab + 1) };
  });

  return {
    lines,
    /** Each shard calls this. */
    put: loaded.set.bind(loaded),
    /** @type {() => Promise<SearchIndex>} */
    index: () => get("index"),
    /** @type {(number: number) => Promise<Passage[]>} */
    text: (number) => get(`text-${number}`),
    /** @type {(number: number) => Promise<[word: string, postings: string][]>} */
    words: (number) => get(`words-${number}`),
    /** @type {(length: number) => Promise<string>} */
    ofLength: (length) => get(`length-${length}`),
  };
})();
