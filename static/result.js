// A roller's result: in the caption where it fits, and otherwise on a card that floats clear of the lit row.
class Result {
  /**
   * The one whose card is open.
   * @type {Result | undefined}
   */
  static open;
  /** @type {HTMLElement[]} */
  lit = [];

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.slot = Page.all(".result", figure)[0];
    this.status = Page.all("[role=status]", this.slot)[0];
    this.content = this.status;
    // Stands in the caption for a result that is too long for it.
    this.gist = Page.make("button", { class: "gist", "aria-label": WORDS.whole_result, hidden: true });
    this.gist.onclick = () => (Result.open === this ? this.close() : this.float());
    this.slot.prepend(this.gist);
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
    this.gist.hidden = true;
    this.status.replaceChildren(content);
    if (content.children.length < 2 && this.status.scrollWidth <= this.status.clientWidth && content.offsetHeight <= this.slot.offsetHeight) return;
    const dice = content.querySelector(".thrown")?.cloneNode(true) ?? "";
    this.gist.replaceChildren(dice, " ", Page.all(".said", content).map((said) => said.textContent).join(" · "));
    this.gist.hidden = false;
    this.float();
  }

  float() {
    Result.open?.close();
    Result.open = this;
    const close = Page.make("button", { class: "close", "aria-label": WORDS.close });
    close.onclick = () => this.close();
    const find = Page.make("button", { class: "find", "aria-label": WORDS.find_row, title: WORDS.find_row, hidden: !this.lit.length });
    find.onclick = () => this.lit[0].scrollIntoView({ block: "center" });
    this.status.replaceChildren(this.content, Page.make("div", { class: "actions" }, find, close));
    this.gist.ariaExpanded = "true";
    this.place();
  }

  // Keeps the card's place while that hides nothing, and else takes the one that hides least.
  place() {
    const { status, content } = this;
    const frame = this.figure.getBoundingClientRect();
    const top = Page.all(".masthead")[0]?.offsetHeight ?? 0;
    if (status.className && (frame.bottom < top || frame.top > innerHeight)) return this.close();
    status.style.cssText = `--left:${frame.left}px;--width:${frame.width}px`;
    const rows = this.lit.map((element) => element.getBoundingClientRect());
    const caption = this.slot.getBoundingClientRect();
    /** @param {string} place */
    const hidden = (place) => {
      status.className = place;
      const card = status.getBoundingClientRect();
      /** @param {{top: number, bottom: number}} box */
      const shared = (box) => Math.max(0, Math.min(card.bottom, box.bottom) - Math.max(card.top, box.top));
      const outside = Math.round(card.height - shared({ top, bottom: innerHeight }));
      return [caption, ...rows].reduce((sum, box) => sum + shared(box), outside * 9);
    };
    const places = [status.className, "card above", "card docked", "card below"].filter(Boolean);
    const costs = places.map(hidden);
    status.className = places[costs.indexOf(Math.min(...costs))];
    if (content.scrollHeight > content.clientHeight + 1) content.tabIndex = 0;
    const isAway = rows[0] && (rows[0].top < caption.bottom - 1 || rows[0].bottom > innerHeight);
    status.dataset.away = isAway ? (rows[0].top < caption.bottom ? "↑" : "↓") : "";
  }

  close() {
    if (this.status.contains(document.activeElement)) this.gist.focus({ preventScroll: true });
    Result.open = undefined;
    this.gist.ariaExpanded = "false";
    this.status.replaceChildren();
    this.status.className = "";
  }
}

for (const change of ["scroll", "resize"]) addEventListener(change, () => Result.open?.place());
addEventListener("keydown", ({ key }) => key === "Escape" && Result.open?.close());
addEventListener("click", (event) => Result.open && !event.composedPath().includes(Result.open.figure) && Result.open.close(), true);
