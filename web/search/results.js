// Answers the search box as the reader types, and keeps the list, the focus and Enter true to what is in it.

import { all, make } from "../page/dom.js";
import * as Forms from "./forms.js";
import * as Items from "./items.js";
import * as Query from "./query.js";
import * as Shards from "./shards.js";

/** @import { Passage } from "../generated.js" */
/** @import { Hit, Wanted } from "./types.js" */

/** Each result loads a shard of text, so few are shown until more are asked for. */
const BATCH = 10;
/** Where more shards than this must load, so many of the best results are shown ahead of the rest. */
const AHEAD = 3;
/** In milliseconds: how long a query waits for the text of the one before, so that a slow connection skips some. */
const PATIENCE = 300;

const dice = make("div", { class: "offer" });
const list = make("ol");
const more = make("button", { class: "further", hidden: true }, WORDS.more_results);
const found = make("div", { class: "found" }, dice, list, more);
/** Counts queries, so that a slow answer never replaces a newer one. */
let latest = 0;
/** The query that the first choice, a roll or a result, belongs to. */
let chosen = 0;
/** @type {Promise<unknown>} */
let loading = Promise.resolve();

/** A load that starts sooner holds up the frame. */
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * The focus stays where it was, or goes back to the box if that is gone.
 * @param {() => void} change
 */
function keepingFocus(change) {
  const [focused] = all(":focus", found);
  change();
  if (focused)
    (focused.isConnected && !focused.hidden ? focused : all("input", found.parentElement ?? found)[0]).focus();
}

/**
 * @param {HTMLElement[]} items
 * @param {{ isAhead?: boolean, hasMore?: boolean }} how
 */
function show(items, { isAhead = false, hasMore = false } = {}) {
  chosen = latest;
  // The rest come in a moment, and the dialog must not jump meanwhile.
  found.style.minHeight = isAhead ? `${found.offsetHeight}px` : "";
  list.ariaBusy = String(isAhead);
  keepingFocus(() => {
    list.replaceChildren(...items);
    more.hidden = !hasMore;
  });
}

/** @type {(hits: Hit[], words: Wanted[], made: Map<Passage, HTMLElement>) => Promise<HTMLElement[]>} */
async function results(hits, words, made) {
  const passages = Promise.all(hits.map(Query.passage));
  loading = passages.catch(() => {});
  return Items.results(hits, await passages, words, made);
}

/** Code that runs for the first time is several times slower, so it runs once while the box is still empty. */
async function warmUp() {
  const { words, hits } = await Query.run("a");
  const [item] = await results(hits.slice(0, 1), words, new Map());
  // Laying it out loads its fonts.
  if (item) list.appendChild(item).getBoundingClientRect();
  item?.remove();
}

/** @type {(typed: string, note: HTMLElement) => Promise<void>} */
async function answer(typed, note) {
  const turn = ++latest;
  const isLatest = () => turn === latest;
  const made = new Map();
  /** @type {HTMLElement[]} */
  let items = [];
  const fail = () => isLatest() && (note.textContent = WORDS.not_loaded);
  try {
    const offered = await Items.diceOffer(typed).catch(() => []);
    if (!isLatest()) return;
    keepingFocus(() => dice.replaceChildren(...offered));
    if (offered.length) chosen = turn;
    const { words, hits, isCorrected } = await Query.run(typed);
    await Promise.race([loading, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    if ((await Query.countLoads(hits.slice(0, BATCH))) > AHEAD && isLatest()) {
      items = await results(hits.slice(0, AHEAD), words, made);
      if (isLatest()) show(items, { isAhead: true });
      await painted();
    }
    /** @param {number} from */
    const showBatch = async (from) => {
      const batch = isLatest() ? await results(hits.slice(from, from + BATCH), words, made) : [];
      if (!isLatest()) return;
      // A second press of the button gives the same items again.
      items = from ? [...new Set([...items, ...batch])] : batch;
      const rest = hits.slice(from + BATCH).length;
      show(items, { hasMore: rest > 0 });
      const count = `${isCorrected ? WORDS.near_results : WORDS.results}: ${items.length + rest}`;
      note.textContent = hits.length ? count : typed && !offered.length ? WORDS.no_results : "";
      more.onclick = () => showBatch(from + BATCH).catch(fail);
      if (from) batch[0]?.querySelector("a")?.focus();
    };
    await showBatch(0);
    // A query with few results may have none after the next key. A failure here is told when a query meets it.
    const anticipate = () => Promise.allSettled(words.map((word) => Forms.anticipate(word, hits.length <= BATCH)));
    painted().then(() => (isLatest() ? anticipate() : []));
  } catch {
    if (fail()) show(items);
  }
}

/** @type {(dialog: HTMLDialogElement, input: HTMLInputElement, note: HTMLElement, isEntered: boolean) => void} */
export function start(dialog, input, note, isEntered) {
  if (found.isConnected) return;
  dialog.append(found);
  let [asked, answered] = ["", Promise.resolve()];
  const ask = () => {
    if (asked !== input.value.trim() || note.textContent === WORDS.not_loaded)
      answered = answer((asked = input.value.trim()), note);
  };
  const choices = () => [input, ...all(":is(a, button):not([hidden])", found)];
  /** Takes the first choice, once that is this query's and unless the reader has typed on. */
  async function enter() {
    ask();
    const turn = latest;
    if (chosen !== turn) await answered;
    if (turn === latest && dialog.open) choices()[1]?.click();
  }
  input.oninput = ask;
  dialog.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) choices()[choices().findIndex((choice) => choice === event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) enter();
    else return;
    event.preventDefault();
  };
  // The dialog itself is hit only through its backdrop.
  dialog.onclick = ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  };
  note.textContent = "";
  // A failure to warm up is told when a query meets it.
  Shards.stemmer().then(() => (isEntered ? enter() : input.value ? ask() : warmUp().catch(() => {})), ask);
}
