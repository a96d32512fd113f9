// Sets the pages of a PDF while the browser prints it.
//
// Only between the start of printing and the drawing of the first page can a script see where pages break. By then
// the browser has counted them. So until then the book is collapsed, which also spares two layouts of it, and blank
// pages stand in for it. `rollbook pdf` cuts off those that are left over, and checks the numbers against the PDF.

import { all, make } from "../page/dom.js";
import { collect, emptyAfterPrinting } from "./memory.js";
import { lengthOf, linkTo, root, teller } from "./proof.js";
import { isHeading } from "./sections.js";
import { carryRowsOver } from "./tables.js";

/** A page that is less full than this looks like a mistake. */
const THIN = 0.42;
/** The most that `--squeeze` in print.css can be. */
const TIGHTEST = 5;
/** In a section of more pages than this, the least squeeze saves more than a page. */
const LONG = 24;
/** In pages. */
const COLLECT_EVERY = 100;
/** Far more than any book has needed, since the room for each number can only grow. */
const MOST_ROUNDS = 6;

/** In pixels, the room that a letter takes, with some to spare. */
const LETTER = { width: 6.5, height: 19 };
const END = "rollbook:end";

/** It is here because a book may have a print.css of its own. */
const ASIDE =
  "[data-aside]{content-visibility:hidden;height:0!important;break-before:auto!important;page:auto!important}";

/** A generous guess at how many pages the book has. */
export function guessPages() {
  const count = (/** @type {string} */ selector) => all(`main ${selector}`).length;
  const columns = root.matches(".columns-2") ? 2 : 1;
  const [width, depth] = [lengthOf("--measure") / columns || 400, lengthOf("--depth") || 600];
  const letters = document.querySelector("main")?.textContent.length ?? 0;
  const lines = (letters * LETTER.width) / width + count(":is(p, li, tr, br, dt, h2, h3, h4, h5, h6)");
  return (
    Math.ceil((lines * LETTER.height) / depth / columns + count("figure") / 6 + count(":is(main > *, img, svg)")) + 8
  );
}

/**
 * Calls `set` once the browser is printing.
 * @param {HTMLElement} main
 * @param {number} standIns How many blank pages wait for each that the book may have.
 * @param {() => void} set
 */
export function whilePrinting(main, standIns, set) {
  const standIn = make("div", { style: `height:${guessPages() * standIns * 100}vh` });
  main.style.cssText = "content-visibility:hidden;height:0";
  main.after(standIn);
  teller("waiting")(true);
  linkTo([END]);
  const start = () => {
    standIn.remove();
    main.style.cssText = "";
    main.after(make("div", { id: END, style: "break-before:page;height:1px" }));
    set();
    collect();
  };
  collect();
  emptyAfterPrinting();
  matchMedia("print").addEventListener("change", start, { once: true });
}

/**
 * Which of a section's pages a box is on. The browser gives positions as if the pages' texts were joined end to end.
 * @param {DOMRect[]} pages
 * @param {DOMRect} box
 */
export const pageAmong = (pages, box) => pages.slice(1).filter((page) => page.top <= box.top + 1).length;

/** @param {Element} element */
export const boxesOf = (element) => [...element.getClientRects()];

/**
 * Unlike one that is not displayed, a section that is put aside keeps the shapes of its words.
 * @param {HTMLElement} section
 * @param {boolean} isAside
 */
const putAside = (section, isAside) => section.toggleAttribute("data-aside", isAside);

/**
 * Keeps every table whole, but for one that cannot be: on a page, or with its heading.
 * @param {HTMLElement} section
 */
function keepTablesWhole(section) {
  const tables = all("figure.table:not(.cards, [data-abreast] *), .fit:not(figure *, [data-abreast] *)", section);
  for (const table of tables) table.style.breakInside = "avoid";
  const pages = boxesOf(section);
  const split = tables.filter((table) => {
    const [boxes, before] = [
      boxesOf(table),
      table.previousElementSibling ?? table.parentElement?.previousElementSibling,
    ];
    const heading = before && isHeading(before) ? boxesOf(before)[0] : undefined;
    return boxes.length > 1 || (heading && boxes[0] && pageAmong(pages, heading) !== pageAmong(pages, boxes[0]));
  });
  for (const table of split) table.style.breakInside = "auto";
}

/**
 * @param {HTMLElement} section
 * @param {number} depth
 */
function countThinPages(section, depth) {
  const pages = boxesOf(section);
  const filled = pages.map(() => 0);
  for (const box of all(":scope > :not(.flow), .flow > *", section).flatMap(boxesOf)) {
    const page = pageAmong(pages, box);
    filled[page] = Math.max(filled[page], box.bottom - pages[page].top);
  }
  return filled.filter((height) => height < depth * THIN).length;
}

/**
 * Squeezes a section as little as gives it the fewest thin pages.
 * @param {HTMLElement} section
 */
function tighten(section) {
  /** @param {number} squeeze */
  const set = (squeeze) => {
    section.style.setProperty("--squeeze", String(squeeze));
    keepTablesWhole(section);
    const pages = boxesOf(section);
    return { squeeze, pages: pages.length, thin: pages.length > 1 ? countThinPages(section, pages[0].height) : 0 };
  };
  let best = set(0);
  let last = best;
  const [first, end] = [boxesOf(section)[0], boxesOf(section).at(-1)];
  const tightest = best.pages <= LONG ? TIGHTEST : Number((end?.height ?? 0) < first.height * THIN);
  while (best.thin > 0 && last.squeeze < tightest) {
    last = set(last.squeeze + 1);
    if (last.thin < best.thin) best = last;
  }
  if (last !== best) set(best.squeeze);
}

/**
 * Shrinks each character sheet until it is on one page, with the title if it opens its chapter.
 * @param {HTMLElement} section
 */
function fitSheets(section) {
  for (const figure of all("figure:has(> [data-sheet])", section)) {
    const whole = figure.matches(".flow > :first-child") ? [section.firstElementChild ?? figure, figure] : [figure];
    const fits = (/** @type {number} */ shrink) => {
      figure.style.setProperty("--shrink", String(shrink));
      const pages = boxesOf(section);
      return new Set(whole.flatMap(boxesOf).map((box) => pageAmong(pages, box))).size === 1;
    };
    if (![0, 0.25, 0.5, 0.75, 1].some(fits)) fits(0);
  }
}

/**
 * A plate or a turned table waits for the end of the page, which the text after it fills.
 * @param {HTMLElement} section
 */
function fillLastPage(section) {
  let next = section.nextElementSibling;
  if (!next?.matches(".floating:not([id])")) return;
  while (next?.matches(".floating:not([id])")) next = next.nextElementSibling;
  const [flow, rest] = [section.querySelector(":scope > .flow"), next?.querySelector(":scope > .flow")];
  if (!flow || !next || !rest || next.id || next.matches(".after-break")) return;
  const count = boxesOf(section).length;
  const moved = all(":scope > *", rest);
  flow.append(...moved);
  keepTablesWhole(section);
  const pages = boxesOf(section);
  let over = moved.findIndex((block) => boxesOf(block).some((box) => pageAmong(pages, box) >= count));
  if (over === -1) return next.remove();
  while (over > 0 && getComputedStyle(moved[over - 1]).breakAfter === "avoid") over--;
  rest.append(...moved.slice(over));
}

/**
 * Finds the page of each of the ids in the sections that are shown.
 * @param {Set<string>} ids
 * @param {HTMLElement} section
 * @param {number} first The number of its first page.
 * @param {Record<string, number>} found
 */
function locate(ids, section, first, found) {
  const pages = boxesOf(section);
  for (const element of [section, ...all("[id]", section)].filter(({ id }) => ids.has(id))) {
    const [box] = boxesOf(element);
    if (box) found[element.id] = first + pageAmong(pages, box);
  }
  return first + pages.length;
}

/**
 * Fits each section by itself, and then numbers the pages until no number moves. Gives those that are shown.
 * @param {Set<string>} ids
 * @param {(pages: Record<string, number>) => void} show Puts page numbers in the text.
 */
export function setPages(ids, show) {
  /** @type {Record<string, number>} */
  let pages = {};
  let [number, collected] = [1, 1];
  document.head.append(make("style", {}, ASIDE));
  for (const section of all("main > *")) putAside(section, true);
  // The list is live, since setting a section may add or remove later ones.
  for (const section of /** @type {Iterable<HTMLElement>} */ (document.querySelector("main")?.children ?? [])) {
    putAside(section, false);
    if (boxesOf(section).length === 0) continue;
    carryRowsOver(section);
    fillLastPage(section);
    fitSheets(section);
    tighten(section);
    number = locate(ids, section, number, pages);
    putAside(section, true);
    if (number - collected > COLLECT_EVERY) {
      collected = number;
      collect();
    }
  }
  for (const section of all("main > *")) putAside(section, false);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    show(pages);
    /** @type {Record<string, number>} */
    const now = {};
    all("main > *").reduce((first, section) => locate(ids, section, first, now), 1);
    if (round + 1 === MOST_ROUNDS || [...ids].every((id) => now[id] === pages[id])) break;
    pages = now;
    collect();
  }
  return pages;
}
