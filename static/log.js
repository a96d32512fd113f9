// The reader's recent results, kept across the book's pages.
const Log = (() => {
  const MOST = 200;

  /**
   * Oldest first.
   * @type {() => LogEntry[]}
   */
  const entries = () => Saved.get("log") ?? [];

  /** @param {LogEntry[] | null} kept */
  function keep(kept) {
    Saved.set("log", kept);
    dispatchEvent(new Event("rollbook:log"));
  }

  return {
    entries,
    /** @type {(result: {title: string, text: string}) => void} */
    add: ({ title, text }) => keep([...entries(), { title, text, time: Date.now() }].slice(-MOST)),
    clear: () => keep(null),
  };
})();
