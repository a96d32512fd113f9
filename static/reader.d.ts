// What search, previews and the offline copy are given by rollbook, and pass among themselves.

interface SearchIndex {
  passages: number;
  /** How many text shards there are. */
  texts: number;
  /** The first word of each word shard. */
  words: string[];
  /** The lengths that have a list of words. */
  lengths: number[];
}

/** A section, table or procedure as plain text. */
interface Passage {
  path: string;
  /** The page's title. */
  page: string;
  anchor: string;
  title: string;
  text: string;
  lead?: string;
  /** The id of the table that the title names. */
  rolls?: string;
}

/** A paragraph, or the row with this id. */
interface PassageLine {
  row: string;
  text: string;
}

/** A folded word, and where it stands in the text that it came from. */
interface Word {
  text: string;
  start: number;
  end: number;
  isUnspaced: boolean;
}

/** One word of a query. */
interface Wanted {
  /** What was typed, and then what that may be a typo for. */
  starts: string[];
  isInitial: boolean;
}

interface Hit {
  number: number;
  score: number;
}

interface Match {
  text: string;
  marks: [start: number, end: number][];
  /** Where the best mark starts. */
  focus: number;
  /** Whether it has every word. */
  isWhole: boolean;
  fit: number;
}

interface Answer {
  passage: Passage;
  title: Match;
  row: string;
  line: Match;
}
