// What the search dialog finds: results as the reader types, and an offer to roll what was typed.

import { all, make } from "../page/dom.js";
import { root } from "../page/load.js";
import { rollAny } from "../widgets/roll.js";
import * as Excerpt from "./excerpt.js";
import * as Query from "./query.js";
import * as Shards from "./shards.js";

/** @import { Answer, Hit, Wanted } from "./types.js" */

/** Each result loads a shard of text, so few are shown until more are asked for. */
const BATCH = 10;
/** In milliseconds. Keys that come faster than this load nothing. */
const PAUSE = 90;

const dice = make("div", { class: "offer" });
const list = make("ol");
const more = make("button", { class: "further", hidden: true }, WORDS.more_results);
/** Counts queries, so that a slow answer never replaces a newer one. */
let latest = 0;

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
function result({ passage, title, row, line }) {
  const { path, page, anchor, rolls } = passage;
  const place = anchor && `#${encodeURIComponent(row ? `${anchor}.${row}` : anchor)}`;
  const href = root + path.split("/").map(encodeURIComponent).join("/") + place;
  const link = make("a", { href }, make("b", {}, ...Excerpt.marked(title)), " ");
  if (page !== passage.title) link.append(make("small", {}, page), " ");
  link.append(make("span", {}, ...Excerpt.marked(line)));
  return make("li", { class: "offer" }, link, ...(rolls && title.isWhole ? offer(rolls, passage.title) : []));
}

/**
 * The index knows which passages have the words, but only their text tells whether they stand together.
 * @type {(hits: Hit[], words: Wanted[]) => Promise<HTMLElement[]>}
 */
async function results(hits, words) {
  const passages = await Promise.all(hits.map(Query.passage));
  const scored = passages.flatMap((passage, at) => {
    if (!passage) return [];
    const answer = Excerpt.of(passage, words);
    return { answer, score: hits[at].score * Math.max(answer.title.fit, answer.line.fit) ** 2 };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ answer }) => result(answer));
}

/** @type {(typed: string, note: HTMLElement) => Promise<void>} */
async function answer(typed, note) {
  const turn = ++latest;
  const fail = () => turn === latest && (note.textContent = WORDS.not_loaded);
  try {
    const [{ words, hits, isCorrected }, offered] = await Promise.all([Query.run(typed), diceOffer(typed)]);
    const items = turn === latest ? await results(hits.slice(0, BATCH), words) : [];
    if (turn !== latest) return;
    dice.replaceChildren(...offered);
    list.replaceChildren(...items);
    const count = `${isCorrected ? WORDS.near_results : WORDS.results}: ${hits.length}`;
    note.textContent = hits.length ? count : typed && !offered.length ? WORDS.no_results : "";
    let shown = BATCH;
    more.hidden = hits.length <= shown;
    more.onclick = () =>
      results(hits.slice(shown, (shown += BATCH)), words).then((items) => {
        if (turn !== latest) return;
        list.append(...items);
        items[0]?.querySelector("a")?.focus();
        more.hidden = hits.length <= shown;
      }, fail);
  } catch {
    if (!fail()) return;
    list.replaceChildren();
    more.hidden = true;
  }
}

/** @type {(dialog: HTMLDialogElement, input: HTMLInputElement, note: HTMLElement) => void} */
export function start(dialog, input, note) {
  if (list.isConnected) return;
  dialog.append(make("div", { class: "found" }, dice, list, more));
  let [asked, timer, answered] = ["", 0, Promise.resolve()];
  const ask = () => {
    if (asked !== input.value.trim() || note.textContent === WORDS.not_loaded)
      answered = answer((asked = input.value.trim()), note);
    return answered;
  };
  const choices = () => [input, ...all(".found :is(a, button):not([hidden])", dialog)];
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE);
  };
  dialog.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step) choices()[choices().findIndex((choice) => choice === event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) ask().then(() => choices()[1]?.click());
    else return;
    event.preventDefault();
  };
  // The dialog itself is hit only through its backdrop.
  dialog.onclick = ({ target }) => {
    if (target === dialog || (target instanceof Element && target.closest("a"))) dialog.close();
  };
  note.textContent = "";
  Shards.index().then(ask, ask);
}
