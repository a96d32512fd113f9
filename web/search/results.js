// What the search dialog finds: results as the reader types, and an offer to roll what was typed.

import { all, make } from "../page/dom.js";
import { root } from "../page/load.js";
import { rollAny } from "../widgets/roll.js";
import * as Excerpt from "./excerpt.js";
import * as Forms from "./forms.js";
import * as Query from "./query.js";
import * as Shards from "./shards.js";

/** @import { Answer, Hit, Wanted } from "./types.js" */

/** Each result loads a shard of text, so few are shown until more are asked for. */
const BATCH = 10;
/** In milliseconds: how long a query waits for the text of the one before, so that a slow connection skips some. */
const PATIENCE = 300;
/** Where more shards than this must load, so many of the best results are shown ahead of the rest. */
const AHEAD = 3;

const dice = make("div", { class: "offer" });
const list = make("ol");
const more = make("button", { class: "further", hidden: true }, WORDS.more_results);
/** Counts queries, so that a slow answer never replaces a newer one. */
let latest = 0;
/** @type {Promise<unknown>} */
let loading = Promise.resolve();

/**
 * A button that rolls, and the place for its result.
 * @type {(what: string, title: string) => HTMLElement[]}
 */
function offer(what, title) {
  const button = make("button", { class: "throw", "aria-label": `${WORDS.roll} ${title}` }, WORDS.roll);
  const status = make("div", { role: "status" });
  button.onclick = async () => status.replaceChildren((await rollAny(what)).node);
  return [button, status];
}

/** @param {string} typed */
async function diceOffer(typed) {
  if (!/[dwzкд][\d%f]/i.test(typed)) return [];
  const { parse } = await import("../rules/dice.js");
  const text = parse(typed)?.text;
  return text ? [make("b", {}, text), ...offer(text, text)] : [];
}

/** @param {Answer} answer */
function result({ passage, trail, title, row, line }) {
  const { path, anchor, rolls } = passage;
  const hash = anchor && `#${encodeURIComponent(row ? `${anchor}.${row}` : anchor)}`;
  const href = root + path.split("/").map(encodeURIComponent).join("/") + hash;
  // A page needs no owner before its title, but "Actions" means nothing without one.
  const [owner, place] = anchor && trail.length ? [`${trail.at(-1)} › `, trail.slice(0, -1)] : ["", trail];
  const link = make("a", { href }, owner, make("b", {}, ...Excerpt.marked(title)), " ");
  if (place.length) link.append(make("small", {}, place.join(" › ")), " ");
  link.append(make("span", {}, ...Excerpt.marked(line)));
  return make("li", { class: "offer" }, link, ...(rolls && title.isWhole ? offer(rolls, passage.title) : []));
}

/**
 * Whether it is a whole table, and the heading that it is named after is a result too.
 * @type {(answer: Answer, answers: Answer[]) => boolean}
 */
const repeats = ({ passage, row }, answers) =>
  !row &&
  passage.anchor.startsWith("table.") &&
  passage.title === (passage.within?.at(-1) ?? passage.page) &&
  answers.some(
    ({ passage: other }) =>
      other.path === passage.path && other.title === passage.title && !other.anchor.startsWith("table."),
  );

/**
 * The index knows which passages have the words, but only their text tells whether they stand together.
 * @type {(hits: Hit[], words: Wanted[]) => Promise<HTMLElement[]>}
 */
async function results(hits, words) {
  const wanted = Promise.all(hits.map(Query.passage));
  loading = wanted.catch(() => {});
  const passages = await wanted;
  const scored = passages.flatMap((passage, at) => {
    if (!passage) return [];
    const answer = Excerpt.of(passage, words);
    return { answer, score: hits[at].score * answer.closeness };
  });
  const answers = scored.sort((a, b) => b.score - a.score).map(({ answer }) => answer);
  return answers.filter((answer) => !repeats(answer, answers)).map(result);
}

/** Code that runs for the first time is several times slower, so it runs once while the box is still empty. */
async function warmUp() {
  const { words, hits } = await Query.run("a");
  const passage = hits[0] && (await Query.passage(hits[0]));
  if (passage) result(Excerpt.of(passage, words));
}

/** A load that starts sooner holds up the frame. */
const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * The last query's other results stay until the rest come, so that the list does not jump.
 * @type {(items: HTMLElement[]) => Promise<unknown>}
 */
function showAhead(items) {
  for (const [at, stale] of all(":scope > li", list).entries()) {
    if (at < items.length) stale.remove();
    else stale.inert = true;
  }
  list.prepend(...items);
  more.hidden = true;
  return painted();
}

/** @type {(typed: string, note: HTMLElement) => Promise<void>} */
async function answer(typed, note) {
  const turn = ++latest;
  let shown = BATCH;
  const fail = () => turn === latest && (note.textContent = WORDS.not_loaded);
  try {
    const [{ words, hits, isCorrected }, offered] = await Promise.all([Query.run(typed), diceOffer(typed)]);
    await Promise.race([loading, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
    if ((await Query.countLoads(hits.slice(0, shown))) > AHEAD && turn === latest) {
      const best = await results(hits.slice(0, AHEAD), words);
      if (turn === latest) await showAhead(best);
    }
    const items = turn === latest ? await results(hits.slice(0, shown), words) : [];
    if (turn !== latest) return;
    dice.replaceChildren(...offered);
    const chosen = list.querySelector("a:focus")?.getAttribute("href");
    list.replaceChildren(...items);
    all("a", list)
      .find((link) => link.getAttribute("href") === chosen)
      ?.focus();
    const count = `${isCorrected ? WORDS.near_results : WORDS.results}: ${items.length + hits.slice(shown).length}`;
    note.textContent = hits.length ? count : typed && !offered.length ? WORDS.no_results : "";
    more.hidden = hits.length <= shown;
    more.onclick = () =>
      results(hits.slice(shown, (shown += BATCH)), words).then((items) => {
        if (turn !== latest) return;
        list.append(...items);
        items[0]?.querySelector("a")?.focus();
        more.hidden = hits.length <= shown;
      }, fail);
    // A query with few results may have none after the next key. A failure here is told when a query meets it.
    const anticipate = () => Promise.allSettled(words.map((word) => Forms.anticipate(word, hits.length <= BATCH)));
    painted().then(() => (turn === latest ? anticipate() : []));
  } catch {
    if (!fail()) return;
    list.replaceChildren();
    more.hidden = true;
  }
}

/** @type {(dialog: HTMLDialogElement, input: HTMLInputElement, note: HTMLElement, isEntered: boolean) => void} */
export function start(dialog, input, note, isEntered) {
  if (list.isConnected) return;
  dialog.append(make("div", { class: "found" }, dice, list, more));
  let [asked, answered] = ["", Promise.resolve()];
  const ask = () => {
    if (asked !== input.value.trim() || note.textContent === WORDS.not_loaded)
      answered = answer((asked = input.value.trim()), note);
    return answered;
  };
  const choices = () => [input, ...all(".found :is(a, button):not([hidden])", dialog)];
  const enter = () => ask().then(() => dialog.open && choices()[1]?.click());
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
