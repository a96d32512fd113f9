// What `rollbook pdf` tells the page, and how the page answers.

import { make } from "../page/dom.js";

/**
 * @typedef {object} Proof
 * @property {Record<string, number>} pages The page of each id in the last printing, if the script had them wrong.
 * @property {number} scale How far the type is shrunk.
 * @property {number} stand_ins How many blank pages wait for each that the book may have. With 0 the script sets none.
 * @property {string[]} syllables The book's long words in lower case, with soft hyphens.
 * @property {Press | null} press
 * @property {boolean} tags Whether the script is to tell the book's structure, for screen readers.
 */

/**
 * What a printer's files have besides, in points.
 * @typedef {object} Press
 * @property {[number, number]} size A page or the cover, with its bleed.
 * @property {number} bleed
 * @property {number} inner_bleed
 * @property {number} binding What the gutter is widened by.
 * @property {number} spine
 * @property {boolean} has_spine_text
 */

/**
 * Something that will not print well. `src/write/print/findings.rs` finds its line and gives it words.
 * @typedef {object} Finding
 * @property {"resolution" | "picture" | "shape" | "cropped" | "cramped" | "glyph" | "type" | "margin" | "continued"} kind
 * @property {number} page
 * @property {string} detail A measure, or the characters.
 * @property {string[]} ids Those of what it is in and of the headings before it, nearest first.
 * @property {string} words How its text starts, or a picture's address.
 */

/** @type {Proof | undefined} Set before this script runs, and only for a PDF. */
export const proof = Reflect.get(window, "PROOF");
export const root = document.documentElement;
export const PIXELS_PER_POINT = 96 / 72;
/** In points. Printers do not promise that smaller type can be read. */
export const SMALLEST_TYPE = 7;

/**
 * In pixels. Zero where the book names no paper.
 * @param {string} name
 */
export function lengthOf(name) {
  if (!root.dataset.paper) return 0;
  const ruler = document.body.appendChild(make("div", { style: `position:absolute;width:var(${name},0)` }));
  const { width } = ruler.getBoundingClientRect();
  ruler.remove();
  return width;
}

/**
 * A PDF says on which page an element fell, but only if something links to it.
 * @param {Iterable<string>} ids
 */
export function linkTo(ids) {
  const hidden = make("div", { hidden: true });
  for (const id of ids) hidden.append(make("a", { href: `#${encodeURIComponent(id)}` }));
  document.body.append(hidden);
}

/**
 * The names of its destinations are all that a page can put in a PDF without showing it. Gives a function that says
 * something in one, without making the browser lay the book out again.
 * @param {string} name
 */
export function teller(name) {
  const place = make("div", { style: "position:absolute;top:0;left:0;width:1px;height:1px" });
  const link = make("a", { hidden: true });
  document.body.append(place, link);
  return (/** @type {unknown} */ value) => {
    place.id = `rollbook:${name}:${JSON.stringify(value)}`;
    link.href = `#${encodeURI(place.id)}`;
  };
}
