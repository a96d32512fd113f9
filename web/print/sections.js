// Cuts a chapter where it must start a new page. A browser cannot break a page from inside columns, so each part
// becomes a child of <main>, as the chapters are.

import { all, make } from "../page/dom.js";

/** @param {Element | null} element */
export const isHeading = (element) => /^H[1-6]$/.test(element?.tagName ?? "");

/** @param {Element} section */
const isEmpty = (section) => !section.textContent.trim() && !section.querySelector("img, svg, table, hr");

/** @param {Element} element */
const sectionOf = (element) => /** @type {HTMLElement} */ (element.closest("main > *"));

/**
 * Where a cut goes through a list, its numbers go on, and the item that is cut has one bullet.
 * @param {HTMLElement} cut
 * @param {HTMLElement} rest The copy of its section, which starts with a copy of each element that it is in.
 */
function carryListsOver(cut, rest) {
  const outer = [];
  for (let at = cut.parentElement; at && !at.matches("main > *"); at = at.parentElement) outer.unshift(at);
  let copy = rest;
  for (const original of outer) {
    copy = /** @type {HTMLElement} */ (copy.firstElementChild);
    if (original instanceof HTMLOListElement)
      copy.setAttribute("start", `${original.start + original.children.length - 1}`);
    if (!original.matches("li")) continue;
    const hasBegun = Boolean(original.textContent.replace(cut.textContent, "").trim());
    if (!hasBegun) original.style.listStyle = "none";
    if (hasBegun || isEmpty(copy)) copy.style.listStyle = "none";
  }
}

/**
 * Moves what follows the element in its section to a new one, and puts `between` between the two.
 * @param {HTMLElement} element
 * @param {HTMLElement[]} between
 */
function cutAt(element, between) {
  const section = sectionOf(element);
  const range = new Range();
  range.selectNodeContents(section);
  range.setStartAfter(element);
  const rest = /** @type {HTMLElement} */ (section.cloneNode());
  rest.append(range.extractContents());
  rest.removeAttribute("id");
  rest.classList.toggle("after-break", between.length === 0);
  // What the cut went through is now in both.
  for (const copy of all("[id]", rest)) if (document.getElementById(copy.id)) copy.removeAttribute("id");
  carryListsOver(element, rest);
  element.remove();
  section.after(...between, ...(isEmpty(rest) ? [] : [rest]));
  if (isEmpty(rest)) section.append(...all("[id]", rest));
  if (!isEmpty(section) || (isEmpty(rest) && between.length === 0)) return;
  // The chapter starts later, then, and its title may be the first thing there.
  const opening = isEmpty(rest) ? between[0] : rest;
  if (section.id) opening.id = section.id;
  opening.prepend(...all(".flow > h1:first-child", rest));
  opening.append(...all("[id]", section));
  section.remove();
}

/**
 * @param {HTMLElement} element
 * @param {string} kind The classes of its page.
 */
export function ownPage(element, kind) {
  const page = make("section", { class: `text ${kind}` });
  if (!kind.includes("plate")) page.style.page = sectionOf(element).style.page;
  cutAt(element, [page]);
  page.prepend(element);
}

/** Gives each plate its page, and makes each page break the end of a section. */
export function cutChapters() {
  for (const element of all("main > .text :is(.page-break, figure[data-picture=full]):not(figure *, td *)")) {
    if (element.matches("figure")) ownPage(element, "plate floating");
    else cutAt(element, []);
  }
}

/** A line in bold, and a few words before a colon or a table, stay with what follows, as a heading does. */
export function markLeadIns() {
  for (const paragraph of all(".flow p:has(+ *)")) {
    const text = paragraph.textContent.trim();
    const isBold = text.length < 80 && paragraph.querySelector("strong")?.textContent.trim() === text;
    const introduces = /[:：]$/.test(text) || paragraph.nextElementSibling?.matches("figure.table, table");
    if (isBold || (text.length < 200 && introduces)) paragraph.toggleAttribute("data-lead-in", true);
  }
}
