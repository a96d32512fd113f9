// Tells what each part of the printed book is, and where it fell, so that `rollbook pdf` can tag it for screen readers.
//
// The browser can write tags too, but for a long book that takes half as long again, and a third more memory.

import { make } from "../page/dom.js";
import { root, teller } from "./proof.js";

/**
 * As in src/app/pdf/tags/mod.rs, which describes each field.
 * @typedef {{ alt?: string, lang?: string, scope?: string, columns?: number, rows?: number }} About
 * @typedef {[parent: number, role: string, boxes: number[][], about?: About]} Tag
 */

/** A link that is this many pixels square stands in the corner of each page's text. */
const CORNER = { id: "rollbook:corner", size: 100 };

/** The PDF's name for each element that it has one for. */
const ROLES = new Map(
  Object.entries({
    Document: "body",
    Sect: "section article aside nav",
    Div: "div figure details dl",
    P: "p pre dt dd summary",
    BlockQuote: "blockquote",
    Caption: "caption figcaption",
    L: "ul ol",
    Table: "table",
    TR: "tr",
    TH: "th",
    TD: "td",
    Link: "a",
    Strong: "strong b",
    Em: "em i",
    Code: "code",
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`H${level}`, `h${level}`])),
  }).flatMap(([role, names]) => names.split(" ").map((name) => [name, role])),
);

const isRightToLeft = () => getComputedStyle(root).direction === "rtl";

/** Gives a function that measures boxes in whole pixels from the top left of their page's corner. */
function ruler() {
  const pages = [...root.getClientRects()];
  const lefts = pages.map(({ left, right }) => (isRightToLeft() ? right - CORNER.size : left));
  const tops = pages.map(({ top }) => top);
  // A box is seldom far from the one before.
  let page = 0;
  /** @type {(boxes: Iterable<DOMRect>) => number[][]} */
  return (boxes) =>
    Array.from(boxes, ({ left, right, top, bottom }) => {
      while (tops[page + 1] <= (top + bottom) / 2) page++;
      while (page > 0 && tops[page] > (top + bottom) / 2) page--;
      const [x, y] = [Math.round(left - lefts[page]), Math.round(top - tops[page])];
      return [page, x, y, Math.round(right - lefts[page]) - x, Math.round(bottom - tops[page]) - y];
    });
}

/**
 * The room beside a list's item, where its number or bullet hangs.
 * @param {Element} item
 */
function labelOf(item) {
  const [box] = item.getClientRects();
  const { direction, paddingInlineStart } = getComputedStyle(item.parentElement ?? item);
  const width = parseFloat(paddingInlineStart);
  return box ? [new DOMRect(direction === "rtl" ? box.right : box.left - width, box.top, width, box.height)] : [];
}

/**
 * Where a table's header is drawn again. The browser counts those times, but gives the first place for each.
 * @param {HTMLTableElement} table
 */
function repeatsOf(table) {
  const heads = table.tHead?.getClientRects() ?? [];
  const later = heads.length > 1 ? [...table.getClientRects()].slice(1 - heads.length) : [];
  return later.map(({ left, top, width }) => new DOMRect(left, top, width, heads[0].height));
}

/** @param {Element} picture */
const altOf = (picture) =>
  picture.getAttribute("alt") ?? picture.ariaLabel ?? picture.querySelector("title")?.textContent ?? undefined;

/** @type {(element: Element) => About | undefined} */
function about(element) {
  const lang = element.getAttribute("lang") ?? undefined;
  const isCell = element instanceof HTMLTableCellElement;
  if (!isCell || !element.matches("th, [colspan], [rowspan]")) return lang ? { lang } : undefined;
  const heads = element.scope ? element.scope.startsWith("row") : element.parentElement?.querySelector("td");
  return {
    lang,
    scope: element.localName === "td" ? undefined : heads ? "Row" : "Column",
    columns: element.colSpan > 1 ? element.colSpan : undefined,
    rows: element.rowSpan > 1 ? element.rowSpan : undefined,
  };
}

/** In reading order. */
function listTags() {
  /** @type {Tag[]} */
  const tags = [];
  const [measure, range] = [ruler(), new Range()];
  /** @type {(parent: number, role: string, boxes: Iterable<DOMRect>, about?: About) => number} */
  const add = (parent, role, boxes, about) =>
    tags.push(about ? [parent, role, measure(boxes), about] : [parent, role, measure(boxes)]) - 1;

  /** @type {(element: Element, parent: number, isDecoration: boolean) => void} */
  function visit(element, parent, isDecoration) {
    const boxes = element.getClientRects();
    isDecoration ||= element.ariaHidden === "true";
    if (element.matches("img, svg")) {
      const alt = altOf(element);
      add(parent, isDecoration || alt === "" ? "Artifact" : "Figure", boxes, { alt });
      return;
    }
    let own = parent;
    const role = element.localName === "a" && !element.hasAttribute("href") ? undefined : ROLES.get(element.localName);
    if (boxes.length > 0 && !isDecoration) {
      if (element.localName === "li") {
        own = add(parent, "LI", [], about(element));
        add(own, "Lbl", labelOf(element));
        own = add(own, "LBody", boxes);
      } else if (role || element.hasAttribute("lang")) {
        // A row's box would take the words of a cell that spans several rows.
        own = add(parent, role ?? "Span", role === "TR" ? [] : boxes, about(element));
      }
    }
    if (element instanceof HTMLTableElement) add(own, "Artifact", repeatsOf(element));
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (child instanceof Element) visit(child, own, isDecoration);
      // Text that is all of a tag needs no boxes of its own.
      else if (child instanceof Text && (own === parent || element.firstChild !== element.lastChild)) {
        range.selectNodeContents(child);
        const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
        if (lines.length > 0) add(own, isDecoration ? "Artifact" : "", lines);
      }
    }
  }
  visit(document.body, 0, false);
  return tags;
}

/** Call this before the pages are set. It gives the function to call once they are. */
export function prepareTags() {
  const tell = teller("tags");
  // Pages of different widths are lined up on the side where lines start.
  const side = isRightToLeft() ? "right" : "left";
  const style = `all:initial;position:fixed;top:0;${side}:0;width:${CORNER.size}px;height:${CORNER.size}px`;
  document.body.append(make("a", { id: CORNER.id, href: `#${CORNER.id}`, style, "aria-hidden": "true" }));
  return () => tell(listTags());
}
