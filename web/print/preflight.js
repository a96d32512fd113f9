// Finds what will not print well.

import { all } from "../page/dom.js";
import { boxesOf, pageAmong } from "./pages.js";
import { PIXELS_PER_POINT, SMALLEST_TYPE } from "./proof.js";
import { textsIn } from "./type.js";

/** @typedef {import("./proof.js").Finding} Finding */

const LEAST_PPI = 200;
/** How far a cover's shape may be from its page's and still be cropped to fill it. */
const MOST_CROPPED = 1.08;
/** A plate always fills its page. This is the share of it that may be cut off without a word. */
const MOST_LOST = 0.2;
/** In pixels: what italics and rounding may stand out by. */
const OVERHANG = 2;

/** @param {HTMLImageElement} image */
function scalesOf({ clientWidth, clientHeight, naturalWidth, naturalHeight }) {
  return [clientWidth / naturalWidth, clientHeight / naturalHeight].sort((a, b) => a - b);
}

/**
 * A cover of nearly the right shape fills its page. Any other is shown whole, since its edges may have words.
 * @param {HTMLElement} within
 */
export function fitCovers(within) {
  for (const image of all(".cover img, .face img", within).filter((image) => image instanceof HTMLImageElement)) {
    const [least, most] = scalesOf(image);
    if (most / least <= MOST_CROPPED) image.style.objectFit = "cover";
  }
}

/**
 * @param {Element} element
 * @param {Finding["kind"]} kind
 * @param {number} page
 * @param {string} words
 * @param {string} detail
 * @returns {Finding}
 */
export function finding(element, kind, page, words, detail = "") {
  const ids = [];
  for (let outer = /** @type {Element | null} */ (element); outer; outer = outer.parentElement) {
    let before = /** @type {Element | null} */ (outer);
    while (before && !before.matches("h1, h2, h3, h4, h5, h6")) before = before.previousElementSibling;
    ids.push(outer.id, before?.id ?? "");
    // The later parts of a chapter have no ids of their own.
    for (let part = outer; part.matches("main > :not([id])") && part.previousElementSibling;) {
      part = part.previousElementSibling;
      ids.push(part.id);
    }
  }
  return { kind, page, detail, words, ids: ids.filter(Boolean) };
}

/**
 * Whether a font has a character. fonts.html declares each of the book's fonts again at twice the size, and a
 * character that comes from another font does not grow with it.
 */
function coverage() {
  const canvas = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  const families = new Set([...document.fonts].map(({ family }) => family.replaceAll('"', "")));
  /** @type {Map<string, boolean>} */
  const known = new Map();
  /**
   * @param {string} font
   * @param {string} character
   */
  const measure = (font, character) => {
    canvas.font = font;
    const box = canvas.measureText(character);
    return [box.width, box.actualBoundingBoxLeft, box.actualBoundingBoxRight, box.actualBoundingBoxAscent];
  };
  /** @param {CSSStyleDeclaration} style */
  return ({ fontStyle, fontWeight, fontFamily }) => {
    const [start, first] = [`${fontStyle} ${fontWeight} 100px`, fontFamily.split(",")[0].replaceAll('"', "")];
    const font = `${start} ${fontFamily}`;
    /** @param {string} character */
    const has = (character) => {
      const box = measure(font, character);
      // No font has this character, so it shows the box that stands for a missing one.
      if (box.join() === measure(font, "\u{10fffd}").join()) return false;
      const doubled = `${first} Doubled`;
      return !families.has(doubled) || Math.abs(measure(`${start} "${doubled}"`, character)[0] - 2 * box[0]) < 1;
    };
    return (/** @type {string} */ character) => {
      if (!known.has(font + character)) known.set(font + character, has(character));
      return known.get(font + character);
    };
  };
}

/**
 * @param {HTMLElement[]} sections In order, each starting a page.
 * @param {boolean} isThorough Otherwise it looks only for what is lost or cut.
 */
export function preflight(sections, isThorough) {
  /** @type {Finding[]} */
  const findings = [];
  const fontOf = coverage();
  const range = new Range();
  let first = 1;
  for (const section of sections) {
    const pages = boxesOf(section);
    /** @type {Map<Element, Set<string>>} A table or a paragraph is named once for each fault on a page. */
    const named = new Map();
    /** @type {(element: Element, kind: Finding["kind"], box: DOMRect, words: string, detail?: string) => void} */
    const note = (element, kind, box, words, detail) => {
      const [block, page] = [element.closest("figure, p, li") ?? element, first + pageAmong(pages, box)];
      const key = `${kind} ${page} ${kind === "glyph" ? detail : element.getAttribute("src")}`;
      if (named.get(block)?.has(key)) return;
      named.set(block, (named.get(block) ?? new Set()).add(key));
      findings.push(finding(element, kind, page, words, detail));
    };
    /** @param {DOMRect} box */
    const isOutside = (box) => {
      const page = pages[pageAmong(pages, box)];
      const past = [page.left - box.left, box.right - page.right, page.top - box.bottom + box.height / 2];
      if (section.matches(".sideways-page")) past.push(box.bottom - page.bottom);
      return box.width > 0 && Math.max(...past) > OVERHANG;
    };

    for (const image of all("img", section).filter((image) => image instanceof HTMLImageElement)) {
      const [[box], address] = [boxesOf(image), image.getAttribute("src") ?? ""];
      if (!box || !address) continue;
      const [least, most] = scalesOf(image);
      const fills = getComputedStyle(image).objectFit === "cover";
      const ppi = Math.round(96 / (fills ? most : least));
      if (image.naturalWidth === 0) note(image, "picture", box, address);
      else if (isThorough && ppi < LEAST_PPI && !/\.svg$|^data:image\/svg/i.test(address)) {
        note(image, "resolution", box, address, String(ppi));
      }
      if (image.matches(".face img") && !fills) note(image, "shape", box, address);
      const lost = image.matches(".plate img") && fills ? 1 - least / most : 0;
      if (lost > MOST_LOST) note(image, "cropped", box, address, String(Math.round(100 * lost)));
      if (!image.matches(".plate img, .cover img, .face img") && isOutside(box)) note(image, "margin", box, address);
    }

    for (const table of all(".cramped > table", section)) {
      const [[box], [heading]] = [boxesOf(table), all("th, td", table).filter((cell) => cell.textContent.trim())];
      if (box) note(table, "cramped", box, heading?.textContent.trim() ?? "");
    }

    const mayOverflow = section.scrollWidth > section.clientWidth || section.matches(".sideways-page");
    for (const text of isThorough || mayOverflow ? textsIn(section) : []) {
      const element = text.parentElement;
      if (!text.data.trim() || element.closest(".unseen")) continue;
      range.selectNodeContents(text);
      const boxes = [...range.getClientRects()];
      if (boxes.length === 0) continue;
      // As it was typed, as far as can be told.
      const words = text.data.replaceAll("\u00ad", "").match(/[\p{L}\d][\p{L}\d ,.]{0,50}/u)?.[0] ?? "";
      const outside = boxes.find(isOutside);
      if (outside) note(element, "margin", outside, words);
      if (!isThorough) continue;
      const style = getComputedStyle(element);
      const zoom = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 1) : 1;
      const points = (parseFloat(style.fontSize) * zoom) / PIXELS_PER_POINT;
      if (points < SMALLEST_TYPE - 0.05) note(element, "type", boxes[0], words, points.toFixed(1));
      const has = fontOf(style);
      const missing = [...new Set(text.data)].filter((it) => !has(it) && !/[\p{M}\p{Z}\p{Cc}\p{Cf}]/u.test(it));
      if (missing.length === 0) continue;
      const at = text.data.indexOf(missing[0]);
      range.setStart(text, at);
      note(element, "glyph", range.getClientRects()[0] ?? boxes[0], missing[0], missing.join(""));
    }
    first += pages.length;
  }
  return findings;
}
