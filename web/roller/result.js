// A roller's result: in the caption where it fits, and otherwise on a card that floats clear of the lit row.

import { all, make, outsideText } from "../page/dom.js";

export class Result {
  /**
   * The one whose card is open.
   * @type {Result | undefined}
   */
  static open;
  /** @type {HTMLElement[]} */
  lit = [];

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
    this.summary.hidden = true;
    this.status.replaceChildren(content);
    const fits = content.offsetWidth <= this.slot.offsetWidth && content.offsetHeight <= this.slot.offsetHeight;
    if (fits && content.children.length < 2) return;
    const dice = content.querySelector(".thrown")?.cloneNode(true) ?? "";
    const words = all(".said", content)
      .map((said) => said.textContent)
      .join(" · ");
    this.summary.replaceChildren(make("span", { class: "unseen" }, `${WORDS.whole_result} `), dice, " ", words);
    this.summary.hidden = false;
    this.float();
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
    if (card.className && (frame.bottom < top || frame.top > innerHeight)) return this.close();
    card.style.cssText = `--left:${frame.left}px;--width:${frame.width}px`;
    const rows = this.lit.map((element) => element.getBoundingClientRect());
    const caption = this.slot.getBoundingClientRect();
    const [row] = rows;
    this.goToRow.textContent = row?.top < caption.bottom - 1 ? "↑" : row?.bottom > innerHeight ? "↓" : "";
    /** @param {string} place */
    const hidden = (place) => {
      card.className = place;
      const covered = card.getBoundingClientRect();
      /** @param {{top: number, bottom: number}} box */
      const shared = (box) => Math.max(0, Math.min(covered.bottom, box.bottom) - Math.max(covered.top, box.top));
      const outside = Math.round(covered.height - shared({ top, bottom: innerHeight }));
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
