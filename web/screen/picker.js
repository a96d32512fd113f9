// The screen's list of tables and rules to add.

import { all, make } from "../page/dom.js";
import * as Saved from "../store/saved.js";
import { pins, setPinned } from "../widgets/pins.js";
import { fullName, loadCatalogue } from "./catalogue.js";

/** @import { CatalogueEntry } from "../generated.js" */

const MOST_OFFERED = 40;

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {HTMLElement} form */
function addPicker(form) {
  const [input] = form.getElementsByTagName("input");
  const [list] = all("ul", form);
  const dismiss = () => (list.hidden = true);

  /** @param {CatalogueEntry} listed */
  const offer = ([id, title, dice, page, detail]) => {
    const words = [
      make("span", { class: "unseen" }, `${WORDS.add} `),
      make("span", {}, fullName(title, detail)),
      " ",
      make("span", { class: "die" }, dice),
      " ",
      make("small", {}, detail.includes(page) ? "" : page),
    ];
    const button = make("button", { type: "button" }, ...words);
    button.onclick = () => {
      setPinned(id, true);
      input.value = "";
      input.focus();
      dismiss();
    };
    return make("li", {}, button);
  };

  async function fill() {
    const catalogue = await loadCatalogue();
    const typed = folded(input.value).split(/\s+/);
    const pinned = new Set(pins());
    /** @param {string} text */
    const fits = (text) => typed.every((word) => folded(text).includes(word));
    const found = (catalogue ?? []).filter(([id, ...words]) => !pinned.has(id) && fits(words.join(" ")));
    const best = new Set([
      ...found.filter(([, title]) => folded(title) === typed.join(" ")),
      ...found.filter(([, title]) => fits(title)),
      ...found.filter(([, title, , , detail]) => fits(fullName(title, detail))),
      ...found,
    ]);
    list.replaceChildren(...[...best].slice(0, MOST_OFFERED).map(offer));
    if (!found.length) list.append(make("li", { class: "none" }, catalogue ? WORDS.no_match : WORDS.not_loaded));
    if (found.length > MOST_OFFERED) list.append(make("li", { class: "none" }, "…"));
  }

  async function suggest() {
    await fill();
    list.hidden = false;
  }

  input.oninput = input.onclick = suggest;
  Saved.subscribe("pins", () => list.hidden || fill());
  form.onsubmit = async (event) => {
    event.preventDefault();
    await suggest();
    if (input.value.trim()) all("button", list)[0]?.click();
  };
  form.onkeydown = (event) => {
    const stops = list.hidden ? [input] : [input, ...all("button", list)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") {
      input.focus();
      dismiss();
    } else if (step) {
      event.preventDefault();
      if (list.hidden) suggest();
      stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
    }
  };
  for (const leaving of ["click", "focusin"])
    addEventListener(leaving, (event) => event.composedPath().includes(form) || dismiss());
}

all(".picker").forEach(addPicker);
