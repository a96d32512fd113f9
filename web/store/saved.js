// What the reader's browser keeps for this book. No other module touches `localStorage`.
// Where storage is refused, a value lasts as long as the page.

/** @import { SavedValues } from "./types.js" */

/** A value in any other format is read as none. */
const FORMAT = 1;
const prefix = `rollbook:${document.documentElement.dataset.book}:`;
/** @type {Map<string, any>} */
const unsaved = new Map();
/** @type {{key: string, changed: () => void}[]} */
const subscribers = [];

/**
 * @template {keyof SavedValues} Key
 * @param {Key} key
 * @returns {SavedValues[Key] | null}
 */
export function get(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    const { format, value } = JSON.parse(localStorage.getItem(prefix + key) ?? "{}");
    return format === FORMAT ? value : null;
  } catch {
    return null;
  }
}

/**
 * @template {keyof SavedValues} Key
 * @param {Key} key
 * @param {SavedValues[Key] | null} value null forgets it
 */
export function set(key, value) {
  try {
    if (value === null) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify({ format: FORMAT, value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  for (const { changed } of subscribers.filter((subscriber) => subscriber.key === key)) {
    // One widget's fault must not cut short the roll that made the change.
    try {
      changed();
    } catch (fault) {
      reportError(fault);
    }
  }
}

/**
 * Calls back whenever a value may have changed: in this tab, in another, or while the reader was on a later page.
 * @type {(key: keyof SavedValues, changed: () => void) => void}
 */
export function subscribe(key, changed) {
  subscribers.push({ key, changed });
  // An event without a key says that all storage was cleared.
  addEventListener("storage", (event) => (event.key === null || event.key === prefix + key) && changed());
  addEventListener("pageshow", (event) => event.persisted && changed());
}
