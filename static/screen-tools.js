// What stands around the screen's pins: the list to add from, any dice, and the log.
(() => {
  const { make, all } = Page;
  const MOST_OFFERED = 40;

  /** @param {string} text */
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  /** @param {HTMLElement} form */
  function addPicker(form) {
    const [input] = form.getElementsByTagName("input");
    const [list] = all("ul", form);
    const dismiss = () => (list.hidden = true);

    /** @param {Catalogued} listed */
    const offer = ([id, title, dice, page]) => {
      const words = [make("span", { class: "unseen" }, `${WORDS.add} `), title, " ", make("span", { class: "die" }, dice), " ", make("small", {}, page)];
      const button = make("button", { type: "button" }, ...words);
      button.onclick = () => {
        Rules.setPins([...Rules.pins(), id]);
        input.value = "";
        input.focus();
        dismiss();
      };
      return make("li", {}, button);
    };

    async function suggest() {
      const isLoaded = await Page.load("static/rules/catalogue.js").then(() => true, () => false);
      const typed = folded(input.value).split(/\s+/);
      const pins = new Set(Rules.pins());
      /** @param {string} text */
      const fits = (text) => typed.every((word) => folded(text).includes(word));
      const found = (isLoaded ? CATALOGUE : []).filter(([id, ...words]) => !pins.has(id) && fits(words.join(" ")));
      const best = new Set([...found.filter(([, title]) => folded(title) === typed.join(" ")), ...found.filter(([, title]) => fits(title)), ...found]);
      list.replaceChildren(...[...best].slice(0, MOST_OFFERED).map(offer));
      if (!found.length) list.append(make("li", { class: "none" }, isLoaded ? WORDS.no_match : WORDS.not_loaded));
      if (found.length > MOST_OFFERED) list.append(make("li", { class: "none" }, "…"));
      list.hidden = false;
    }

    input.oninput = input.onclick = suggest;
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
    for (const leaving of ["click", "focusin"]) addEventListener(leaving, (event) => event.composedPath().includes(form) || dismiss());
  }

  /** @param {HTMLElement} form */
  function addCup(form) {
    const [input] = form.getElementsByTagName("input");
    /** @param {string} dice */
    const cast = async (dice) => all("[role=status]", form)[0].replaceChildren(Dice.parse(dice) ? (await Rules.roll(dice)).node : WORDS.not_dice);
    form.onsubmit = (event) => {
      event.preventDefault();
      cast(input.value.trim() || input.placeholder);
    };
    for (const button of form.getElementsByTagName("button")) if (button.value) button.onclick = () => cast(button.value);
  }

  /**
   * A list item for each result, with its trail nested under it.
   * @param {LogEntry[]} entries
   */
  function markdown(entries) {
    /** @param {string} text */
    const escaped = (text) => text.replace(/[\\`*_[\]<>&~#|]/g, "\\$&").replace(/^(\d*)([-+.)])(?=\s|$)/, "$1\\$2");
    /** @param {string} line */
    const nested = (line) => {
      const [lead] = /^( *→ )?/.exec(line) ?? [""];
      return `\n  ${" ".repeat(Math.max(lead.length - 2, 0))}- ${escaped(line.slice(lead.length))}`;
    };
    const items = entries.map(({ title, text }) => {
      const [first, ...rest] = text.split("\n");
      return `- **${escaped(title.trim())}:** ${escaped(first)}${rest.map(nested).join("")}\n`;
    });
    return items.join("");
  }

  /** @param {HTMLElement} section */
  function addLog(section) {
    const [copy, clear, note, list] = all("button, p, ol", section);
    const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
    /** @param {LogEntry} entry */
    const item = ({ title, text, time }) => {
      const parts = text.split(/( \[[^[\]]*]$)/m).map((part, index) => (index % 2 ? make("small", {}, part) : part));
      return make("li", {}, make("b", {}, title), " ", make("time", { datetime: new Date(time).toISOString() }, clock.format(time)), make("div", {}, ...parts));
    };
    function show() {
      const entries = Log.entries();
      list.replaceChildren(...entries.map(item).reverse());
      list.tabIndex = entries.length ? 0 : -1;
      note.textContent = entries.length ? "" : WORDS.log_empty;
      copy.hidden = clear.hidden = !entries.length;
    }
    copy.onclick = async () => note.replaceChildren(await Show.copy(markdown(Log.entries())));
    clear.onclick = () => {
      Log.clear();
      list.focus();
    };
    for (const change of ["rollbook:log", "storage", "pageshow"]) addEventListener(change, show);
    show();
  }

  all(".picker").forEach(addPicker);
  all(".cup").forEach(addCup);
  all(".log").forEach(addLog);
})();
