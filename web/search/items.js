// Makes the items that the search dialog lists: a result, or an offer to roll.

import { make } from "../page/dom.js";
import { root } from "../page/load.js";
import { rollAny } from "../widgets/roll.js";
import * as Excerpt from "./excerpt.js";

/** @import { Passage } from "../generated.js" */
/** @import { Answer, Hit, Wanted } from "./types.js" */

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
export async function diceOffer(typed) {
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
 * Best first. The index knows which passages have the words, but only their text tells whether they stand together.
 * @param {Hit[]} hits
 * @param {(Passage | undefined)[]} passages Those of the hits.
 * @param {Wanted[]} words
 * @param {Map<Passage, HTMLElement>} made An item is made once for a query, so that it keeps its roll.
 */
export function results(hits, passages, words, made) {
  const scored = passages.flatMap((passage, at) => {
    if (!passage) return [];
    const answer = Excerpt.of(passage, words);
    return { answer, score: hits[at].score * answer.closeness };
  });
  const answers = scored.sort((a, b) => b.score - a.score).map(({ answer }) => answer);
  return answers
    .filter((answer) => !repeats(answer, answers))
    .map((answer) => {
      const item = made.get(answer.passage) ?? result(answer);
      made.set(answer.passage, item);
      return item;
    });
}
