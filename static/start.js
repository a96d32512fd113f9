// Runs before the first paint, so that the page never flashes in the wrong theme or layout.

/** What the reader's browser keeps for this book. Where storage is refused, it lasts as long as the page. */
const Saved = (() => {
  const FORMAT = 1;
  const prefix = `rollbook:${document.documentElement.dataset.book}:`;
  /** @type {Map<string, unknown>} */
  const unsaved = new Map();

  /**
   * @param {string} key
   * @returns {any} null if nothing is kept, or if a newer format is
   */
  function get(key) {
    if (unsaved.has(key)) return unsaved.get(key);
    try {
      const { format, value } = JSON.parse(localStorage.getItem(prefix + key) ?? "{}");
      return format === FORMAT ? value : null;
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value null forgets it
   */
  function set(key, value) {
    try {
      if (value === null) localStorage.removeItem(prefix + key);
      else localStorage.setItem(prefix + key, JSON.stringify({ format: FORMAT, value }));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  }

  return { get, set };
})();

document.documentElement.classList.add("scripted");
document.documentElement.dataset.theme = Saved.get("theme") ?? "";
