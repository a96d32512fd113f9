// A roller's result: in the caption where it fits, and otherwise on a card that floats clear of the lit row.

import { all, make, outsideText } from "../page/dom.js";

/**
 * Scrolls a wide table to a cell, and leaves the page where it is.
 * @param {HTMLElement} cell
 */
function revealSideways(cell) {
  const box = cell.closest(".scroll") ?? cell.closest("table");
  if (!box || !cell.matches("td, th")) return;
  const [inner, outer] = [cell, box].map((element) => element.getBoundingClientRect());
  box.scrollLeft += Math.min(inner.left - outer.left, Math.max(inner.right - outer.right, 0));
}

export class Result {
  /**
   * The one whose card is open.
   * @type {Result | undefined}
   */
  static open;
  /** @type {HTMLElement[]} */
  lit = [];
  /** The width that the result was fitted to. */
  room = 0;

  /**
   * @param {HTMLElement} figure
   * @param {HTMLElement} slot the room for it in the caption
   */
  constructor(figure, slot) {
    this.figure = figure;
    this.slot = slot;
    this.status = all("[role=status]", this.slot)[0];
    this.content = this.status;
    // Stands in the caption for a result that is too long for it.
    this.summary = make("button", { class: "gist", "aria-expanded": "false", hidden: true });
    this.summary.onclick = () => (Result.open === this ? this.close() : this.float());
    const close = make("button", { class: "close", "aria-label": WORDS.close });
    close.onclick = () => this.close();
    this.goToRow = make("button", { class: "go-to-row", "aria-label": WORDS.find_row, title: WORDS.find_row });
    this.goToRow.onclick = () => this.lit[0]?.scrollIntoView({ block: "center" });
    this.card = make("div", {}, make("div", { class: "actions" }, this.goToRow, close), this.status);
    this.slot.append(this.summary, this.card);
    this.resizes = new ResizeObserver(() => this.refit());
  }

  /**
   * @param {HTMLElement} content
   * @param {HTMLElement[]} lit the rows or cells that it came from
   */
  show(content, lit = []) {
    Result.open?.close();
    for (const element of this.lit) element.classList.remove("lit");
    for (const element of lit) element.classList.add("lit");
    Object.assign(this, { content, lit });
    this.room = this.slot.offsetWidth;
    this.resizes.observe(this.slot);
    // The first comes last, so that it is the one in view where not all can be.
    [...lit].reverse().forEach(revealSideways);
    if (!this.fit()) this.float();
  }

  /** Puts the result in the caption, or else its first words. Says whether it fits. */
  fit() {
    const { card, content, slot, summary } = this;
    summary.hidden = true;
    this.status.replaceChildren(content);
    for (const isStacked of content.children.length < 2 ? [false, true] : []) {
      content.classList.toggle("stacked", isStacked);
      // Words that cannot wrap spill out of their box, which does not grow to hold them.
      const isWhole = [card, content].every((box) => box.scrollWidth <= slot.offsetWidth);
      if (isWhole && content.offsetHeight <= slot.offsetHeight) return true;
    }
    this.status.replaceChildren();
    this.summarise();
    return false;
  }

  // As many whole words as there is room for.
  summarise() {
    const { content, summary } = this;
    const dice = content.querySelector(".thrown")?.cloneNode(true) ?? "";
    const lines = all(".line:not(.nested) > :last-child, .trail > .said", content);
    const words = lines.flatMap((line, index) => `${index ? "· " : ""}${line.textContent}`.match(/\S+/g) ?? []);
    const shown = new Text("…");
    summary.replaceChildren(make("span", { class: "unseen" }, `${WORDS.whole_result} `), dice, " ", shown);
    summary.hidden = false;
    const overflows = () => summary.scrollWidth > summary.clientWidth;
    if (dice && overflows()) summary.removeChild(dice);
    for (let count = 1; count <= words.length; count++) {
      const fitted = shown.data;
      shown.data = `${words.slice(0, count).join(" ")}${count < words.length ? " …" : ""}`;
      if (!overflows()) continue;
      shown.data = fitted;
      break;
    }
  }

  // The room changes when a phone is turned, or the screen's columns are.
  refit() {
    if (!this.slot.offsetWidth || this.slot.offsetWidth === this.room) return;
    this.room = this.slot.offsetWidth;
    if (Result.open === this) this.summarise();
    else this.fit();
  }

  float() {
    Result.open?.close();
    Result.open = this;
    if (!this.content.isConnected) this.status.append(this.content);
    this.summary.ariaExpanded = "true";
    this.place();
  }

  // Keeps the card's place while that hides nothing, and else takes the one that hides least.
  place() {
    const { card } = this;
    const frame = this.figure.getBoundingClientRect();
    const top = outsideText(".masthead")[0]?.offsetHeight ?? 0;
    const bottom = innerHeight - (parseFloat(getComputedStyle(document.documentElement).scrollPaddingBottom) || 0);
    if (card.className && (frame.bottom < top || frame.top > innerHeight)) return this.close();
    card.style.cssText = `--left:${frame.left}px;--width:${frame.width}px`;
    const rows = this.lit.map((element) => element.getBoundingClientRect());
    const caption = this.slot.getBoundingClientRect();
    const [row] = rows;
    this.goToRow.textContent = row?.top < caption.bottom - 1 ? "↑" : row?.bottom > bottom ? "↓" : "";
    /** @param {string} place */
    const hidden = (place) => {
      card.className = place;
      const covered = card.getBoundingClientRect();
      /** @param {{top: number, bottom: number}} box */
      const shared = (box) => Math.max(0, Math.min(covered.bottom, box.bottom) - Math.max(covered.top, box.top));
      const outside = Math.round(covered.height - shared({ top, bottom }));
      return [caption, ...rows].reduce((sum, box) => sum + shared(box), outside * 9);
    };
    const places = [card.className, "card above", "card docked", "card below"].filter(Boolean);
    const costs = places.map(hidden);
    card.className = places[costs.indexOf(Math.min(...costs))];
  }

  close() {
    if (this.card.contains(document.activeElement)) this.summary.focus({ preventScroll: true });
    Result.open = undefined;
    this.summary.ariaExpanded = "false";
    this.status.replaceChildren();
    this.card.className = "";
  }
}

for (const change of ["scroll", "resize"]) addEventListener(change, () => Result.open?.place());
addEventListener("keydown", ({ key }) => key === "Escape" && Result.open?.close());
addEventListener(
  "click",
  (event) => Result.open && !event.composedPath().includes(Result.open.figure) && Result.open.close(),
  true,
);
