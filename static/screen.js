// The referee's screen: the figures that the reader has pinned, in the reader's order.
(() => {
  const { make, all } = Page;
  const [board] = all(".pinned");
  /** @type {Map<string, HTMLElement>} */
  const items = new Map();
  let copies = 0;

  /**
   * A figure as it stands on its own page, with its addresses and ids made good for this one.
   * @type {(html: string, home: URL) => HTMLElement}
   */
  function adopt(html, home) {
    const template = make("template");
    template.innerHTML = html;
    const copy = copies++;
    // Two pages may use the same anchor.
    for (const name of ["id", "for", "aria-labelledby", "aria-describedby"]) {
      for (const element of all(`[${name}]`, template.content)) element.setAttribute(name, `${element.getAttribute(name)}`.replace(/\S+/g, `pin.${copy}.$&`));
    }
    for (const name of ["href", "src"]) {
      for (const element of all(`[${name}]`, template.content)) {
        const address = `${element.getAttribute(name)}`;
        if (URL.canParse(address, home)) element.setAttribute(name, new URL(address, home).href);
      }
    }
    const figure = all("figure", template.content)[0] ?? make("figure", {}, template.content);
    for (const box of all(".scroll", figure)) Page.wideTables.observe(box);
    return figure;
  }

  /** @type {(id: string, title: string, source: Node | string) => HTMLElement} */
  function bar(id, title, source) {
    /** @type {(word: string, change: (others: string[], place: number) => void) => HTMLElement} */
    const control = (word, change) => {
      const button = make("button", { class: word, "aria-label": `${WORDS[word]}: ${title}`, title: WORDS[word] });
      button.onclick = () => {
        const pins = Rules.pins();
        const others = pins.filter((other) => other !== id);
        change(others, pins.indexOf(id));
        Rules.setPins(others);
        (button.isConnected ? button : board).focus({ preventScroll: !button.isConnected });
      };
      return button;
    };
    return make(
      "div",
      { class: "bar" },
      source,
      control("move_earlier", (others, place) => others.splice(Math.max(place - 1, 0), 0, id)),
      control("move_later", (others, place) => others.splice(place + 1, 0, id)),
      control("unpin", () => {}),
    );
  }

  /** @type {(id: string, item: HTMLElement) => Promise<void>} */
  async function fill(id, item) {
    /** @param {string} reason */
    const excuse = (reason) => item.append(bar(id, id, make("span", {}, id)), make("p", {}, reason));
    const entry = await Rules.find(id).then((entry) => Rules.need(id).then(() => entry)).catch(() => null);
    if (!entry?.html) return excuse(entry === null ? WORDS.not_loaded : WORDS.gone);
    const home = new URL(Page.root + entry.href, location.href);
    const figure = adopt(entry.html, home);
    const title = (entry.table ?? entry.procedure)?.title ?? id;
    item.append(bar(id, title, make("a", { href: home.href }, title)), figure);
    Prose.upgrade(figure);
    Rules.mount(figure);
  }

  // Items that stay are kept, with their results and whatever has been typed into them.
  function arrange() {
    const pins = Rules.pins();
    for (const id of items.keys()) if (!pins.includes(id)) items.delete(id);
    for (const id of pins.filter((id) => !items.has(id))) {
      const item = make("div", { class: "item" });
      items.set(id, item);
      fill(id, item);
    }
    board.replaceChildren(...pins.flatMap((id) => items.get(id) ?? []));
    all(".empty")[0].hidden = pins.length > 0;
  }

  addEventListener("rollbook:pins", arrange);
  // Another tab, or a page that the reader has come back from, may have pinned something.
  for (const change of ["storage", "pageshow"]) addEventListener(change, () => `${[...items.keys()].sort()}` !== `${[...Rules.pins()].sort()}` && arrange());
  addEventListener("DOMContentLoaded", arrange);
})();
