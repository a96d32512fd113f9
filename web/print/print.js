// Finishes print.html with what only a browser can tell, and sets the pages of a PDF.

import { all, make } from "../page/dom.js";
import { dealCards } from "./cards.js";
import { addSlots, gatherReferences, markBareAddresses, prepareHeads, settleLinks } from "./links.js";
import { guessPages, setPages, whilePrinting } from "./pages.js";
import { fitCovers, preflight } from "./preflight.js";
import { linkTo, proof, root, teller } from "./proof.js";
import { cutChapters, markLeadIns } from "./sections.js";
import { dropRepeatedDice, measureTables, turnTables } from "./tables.js";
import { prepareTags } from "./tags.js";
import { setType } from "./type.js";

/** In characters. Balancing a section's columns takes time that grows with the square of its length. */
const MOST_BALANCED = 30_000;
/** Contents with more lines than this do not fit one column of a small page. */
const LONG_CONTENTS = 28;

const isBook = () => !root.matches(".referee, .cut-outs, .wrap");

/** @param {import("./proof.js").Press} press */
function allowForPress({ size, bleed, inner_bleed, binding, spine, has_spine_text }) {
  root.classList.add("press");
  for (const [name, points] of Object.entries({ bleed, "inner-bleed": inner_bleed, binding, spine })) {
    root.style.setProperty(`--${name}`, `${points}pt`);
  }
  document.head.append(make("style", {}, `@page{size:${size[0]}pt ${size[1]}pt}`));
  for (const element of all("main > :is(.cover, .blank)")) element.remove();
  for (const words of has_spine_text ? [] : all(".spine > *")) words.remove();
}

function prepare() {
  for (const details of document.querySelectorAll("details")) {
    details.removeAttribute("name");
    details.open = true;
  }
  for (const image of document.images) image.loading = "eager";
  document.fonts.forEach((font) => font.load().catch(() => {}));
  if (proof?.press) allowForPress(proof.press);
  markBareAddresses();
  dropRepeatedDice();
  setType(proof?.syllables ?? []);
  if (isBook()) {
    markLeadIns();
    cutChapters();
    for (const section of all("main > *")) {
      const isLong = section.matches(".contents")
        ? all("li", section).length > LONG_CONTENTS
        : section.textContent.length > MOST_BALANCED;
      section.classList.toggle("long", isLong);
    }
  }
  if (!proof) return;
  root.classList.toggle("justified", proof.syllables.length > 0);
  root.style.setProperty("--scale", String(proof.scale));
  settleLinks();
  if (isBook()) gatherReferences();
}

/**
 * @param {HTMLElement} main
 * @param {import("./proof.js").Proof} proof
 */
function setBook(main, proof) {
  const { pages: given, stand_ins, press, tags } = proof;
  turnTables();
  const slots = addSlots(guessPages() > 130 ? "000" : "00");
  const clearHeads = prepareHeads();
  const landmarks = all(":is(main > *, h1, h2, h3, h4, h5, h6)[id]").map(({ id }) => id);
  linkTo(new Set([...landmarks, ...slots.ids]));
  /** @param {Record<string, number>} pages */
  const show = (pages) => {
    slots.fill(pages);
    clearHeads(pages);
  };
  const isGiven = Object.keys(given).length > 0;
  if (stand_ins === 0) return isGiven && show(given);
  const [tellPages, tellFindings] = ["pages", "findings"].map(teller);
  const tellTags = tags ? prepareTags() : undefined;
  whilePrinting(main, stand_ins, () => {
    const ids = new Set([...all("main > .leaf[id]").map(({ id }) => id), ...slots.ids]);
    const found = setPages(ids, (pages) => show(isGiven ? given : pages));
    fitCovers(main);
    tellPages(isGiven ? given : found);
    tellFindings(preflight(all("main > *"), press !== null));
    tellTags?.();
  });
}

function finish() {
  const main = document.querySelector("main");
  measureTables(isBook() && Boolean(proof?.stand_ins));
  if (!proof || !main) return;
  if (isBook()) setBook(main, proof);
  else if (root.matches(".cut-outs")) teller("findings")(dealCards(main));
  else if (root.matches(".wrap")) {
    fitCovers(main);
    teller("findings")(preflight([main], true));
  }
}

root.classList.toggle("proof", proof !== undefined);
document.addEventListener("DOMContentLoaded", prepare);
window.addEventListener("load", finish);
