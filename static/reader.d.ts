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
  /** The anchor of the heading that gives a page's title. */
  heading?: string;
  terms?: [anchor: string, name: string, definition: string][];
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

/** Each file of the site with its checksum. `service-worker.js` gives it to the worker. */
declare const EDITION: { name: string; files: [path: string, sum: number][] };

/** The cache that is current, and the older one of each page that was open when it changed. */
interface Ledger {
  format: number;
  current: string;
  pages: Record<string, string>;
}

interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
}

interface FetchEvent extends WorkerEvent {
  request: Request;
  clientId: string;
  respondWith(response: Promise<Response>): void;
}

interface WorkerScope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options?: { includeUncontrolled: boolean }): Promise<{ id: string; postMessage(message: unknown): void }[]>;
  };
  skipWaiting(): Promise<void>;
  oninstall(event: WorkerEvent): void;
  onactivate(event: WorkerEvent): void;
  onfetch(event: FetchEvent): void;
}
