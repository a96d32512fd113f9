// Finishes print.html with what only a browser can tell, and with the page numbers of a PDF.

/**
 * What `rollbook pdf` learnt from the last proof, and sets before this script runs.
 * @typedef {object} Proof
 * @property {Record<string, number>} pages The page of each id that is linked to.
 * @property {number[]} digits For each link, the room kept for its page number; 0 for no number.
 * @property {number} scale How far the type is shrunk.
 */

const root = document.documentElement;
/** @type {Proof | undefined} */
const proof = Reflect.get(window, "PROOF");
/** Links that take no page number. */
const UNNUMBERED = ".cite, .term, .gathered, :is(h1, h2, h3, h4, h5, h6, thead) a";
/** @type {[string, number][]} The class that a table gets if it needs more than so many ems, mildest first. */
const REMEDIES = [
  ["tight", 46],
  ["wrapped", 60],
  ["cramped", 60],
];
/** The size of a table's type under `.measuring` in print.css. */
const MEASURING_PIXELS = 16;

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

const links = () => [...document.querySelectorAll("main a[href]")].filter((link) => link instanceof HTMLAnchorElement);
/** @param {Element} link */
const hrefOf = (link) => link.getAttribute("href") ?? "";
/** @param {Element} link */
const targetOf = (link) => decodeURIComponent(hrefOf(link).slice(1));

/** An address that is its link's own words is not printed twice. */
function markBareAddresses() {
  /** @param {string} text */
  const essence = (text) => text.trim().replace(/^(https?:\/\/|mailto:)?(www\.)?|\/$/g, "");
  for (const link of links()) link.classList.toggle("bare", essence(link.text) === essence(hrefOf(link)));
}

/** A caption that has only the die to show is left out where the header says the same. */
function dropRepeatedDice() {
  for (const caption of document.querySelectorAll(".table figcaption:has(.unseen)")) {
    const [die, corner] = [caption.querySelector(".die"), caption.parentElement?.querySelector("thead .key")];
    if (die?.textContent === corner?.textContent?.trim()) caption.classList.add("repeated");
  }
}

/** Replaces the guess at each table's least width with its measure. */
function measureTables() {
  for (const table of document.querySelectorAll("table:not(.fit table, table table)")) {
    const fit = make("div", "fit");
    table.replaceWith(fit);
    fit.append(table);
  }
  let fits = [...document.querySelectorAll("div.fit:has(> table)")].filter((fit) => fit instanceof HTMLElement);
  for (const fit of fits) fit.classList.remove("cramped");
  root.classList.add("measuring");
  for (const [remedy, most] of REMEDIES) {
    // A little is added for the rounding of smaller type.
    const widths = fits.map((fit) => ((fit.firstElementChild?.scrollWidth ?? 0) / MEASURING_PIXELS) * 1.02);
    fits.forEach((fit, index) => fit.style.setProperty("--least", String(Math.min(widths[index], most))));
    fits = fits.filter((_, index) => widths[index] > most);
    for (const fit of fits) fit.classList.add(remedy);
  }
  root.classList.remove("measuring");
}

/** A PDF travels alone, so it cannot link to a file beside the page or to what it leaves out. */
function settleLinks() {
  for (const link of links()) {
    const href = hrefOf(link);
    if (href.startsWith("#") ? document.getElementById(targetOf(link)) : link.protocol !== "file:") continue;
    const site = href.startsWith("#") ? undefined : root.dataset.url;
    if (site || href.startsWith("//")) link.href = new URL(href, site ?? "https://localhost").href;
    else link.removeAttribute("href");
  }
}

/** A table whose cells all point at one other table names it once, underneath, and not in every cell. */
function gatherReferences() {
  const few = 3;
  for (const figure of document.querySelectorAll("figure.table")) {
    /** @type {Map<Element, Element[]>} */
    const linksTo = new Map();
    for (const link of figure.querySelectorAll("tbody a[href^='#']")) {
      const other = document.getElementById(targetOf(link))?.closest("figure");
      if (other && other !== figure) linksTo.set(other, [...(linksTo.get(other) ?? []), link]);
    }
    for (const [other, cells] of linksTo) {
      const title = other.querySelector(".title")?.textContent;
      if (!title || cells.length <= few) continue;
      for (const link of cells) link.classList.add("gathered");
      const link = make("a", "", title);
      link.setAttribute("href", `#${encodeURIComponent(other.id)}`);
      figure.querySelector(".scroll")?.after(make("p", "see-also", make("span", "then", link)));
    }
  }
}

/**
 * Gives each link inside the page a slot for its target's page. The slot's id says which link it is
 * and where that leads, so that the PDF's destinations tell on which pages both ends fell.
 * @param {Proof} known
 */
function numberLinks({ pages, digits }) {
  const [before, after] = WORDS.page_reference.split("{page}");
  const numbered = links().filter((link) => hrefOf(link).startsWith("#") && !link.matches(UNNUMBERED));
  numbered.forEach((link, index) => {
    const isListed = link.closest("main > .listing") !== null;
    const folio = make("span", "folio", String(pages[targetOf(link)] ?? "00"));
    const slot = make("span", "page-reference");
    if (isListed) slot.append(folio);
    else {
      slot.id = `slot:${index}:${targetOf(link)}`;
      folio.style.minWidth = `${digits[index] ?? 2}ch`;
      if (digits[index] !== 0) slot.append(`\u00a0${before}`, folio, after ?? "");
    }
    link.append(slot);
  });
}

/** A PDF has destinations only for what is linked to. */
function linkLandmarks() {
  const landmarks = document.querySelectorAll(":is(main > *, h1, h2, h3, h4, h5, h6, .page-reference)[id]");
  const hidden = Object.assign(document.createElement("div"), { hidden: true });
  for (const { id } of landmarks) {
    hidden.append(Object.assign(document.createElement("a"), { href: `#${encodeURIComponent(id)}` }));
  }
  document.body.append(hidden);
}

/**
 * Takes the running heads off the pages that open a chapter. No selector picks those pages, but a
 * counter style can show a title for some page numbers and nothing for others.
 * @param {Proof} known
 */
function clearOpeners({ pages }) {
  const openers = [...document.querySelectorAll("main > .leaf")].map(({ id }) => pages[id]).filter(Boolean);
  if (openers.length === 0) return;
  const range = openers.map((page) => `${page} ${page}`).join();
  const { sheet } = document.head.appendChild(document.createElement("style"));
  const heads = document.querySelector("style#running-heads");
  const rules = heads instanceof HTMLStyleElement ? [...(heads.sheet?.cssRules ?? [])] : [];
  /** @type {any[]} Margin boxes, which TypeScript has no name for. */
  const boxes = rules.flatMap((rule) => (rule instanceof CSSPageRule ? [...rule.cssRules] : []));
  boxes.forEach(({ style }, index) => {
    const title = style.content;
    sheet?.insertRule(`@counter-style title-${index}{system:cyclic;symbols:${title}}`);
    sheet?.insertRule(`@counter-style head-${index}{system:cyclic;symbols:"";range:${range};fallback:title-${index}}`);
    style.content = `counter(page, head-${index})`;
  });
}

function finish() {
  for (const details of document.querySelectorAll("details")) {
    details.removeAttribute("name");
    details.open = true;
  }
  for (const image of document.images) image.loading = "eager";
  document.fonts.forEach((font) => font.load().catch(() => {}));
  markBareAddresses();
  dropRepeatedDice();
  if (!proof) return;
  root.style.setProperty("--scale", String(proof.scale));
  settleLinks();
  if (root.classList.contains("referee")) return;
  gatherReferences();
  numberLinks(proof);
  linkLandmarks();
  clearOpeners(proof);
}

root.classList.toggle("proof", proof !== undefined);
document.addEventListener("DOMContentLoaded", finish);
window.addEventListener("load", measureTables);
