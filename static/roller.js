// Rolls on one table from its caption. The rarer controls are in roller-options.js, loaded when they are wanted.
class Roller {
  /** Whether each column is rolled by itself. */
  apart = false;
  /**
   * The parameters of a link to the result on show.
   * @type {Record<string, string | number | undefined> | undefined}
   */
  shown;
  /** @type {Promise<RollerOptions> | undefined} */
  options;

  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.id = `${figure.dataset.table}`;
    this.table = Values.table(this.id, Rules.program);
    this.result = new Result(figure);
    this.way = figure.querySelector("figcaption")?.querySelector("select");
    this.modifier = figure.querySelector("figcaption")?.querySelector("input");
    this.button = Page.all(".roller > .roll", figure)[0];
    this.more = Page.all(".roller > .more", figure)[0];

    const { modifier: range, clamps } = this.table;
    if (this.modifier && range && !clamps) Object.assign(this.modifier, { min: Math.min(range[0], 0), max: Math.max(range[1], 0) });
    this.modifier?.addEventListener("keydown", ({ key }) => key === "Enter" && this.button.click());
    this.button.onclick = () => (this.options ? this.withOptions((options) => options.roll()) : this.roll());
    this.more.onclick = () => this.withOptions((options) => options.toggle());
    if (Saved.get("drawn")?.[this.id]) this.withOptions(() => {});
    const link = Rules.shared(this.id);
    if (link) this.replay(link);
    else if (new URLSearchParams(location.search).get("roll") === this.id) this.say(WORDS.link_unreadable);
  }

  /** @param {(options: RollerOptions) => void} use */
  withOptions(use) {
    this.options ??= Promise.all(["odds", "roller-options"].map((name) => Page.load(`static/${name}.js`))).then(() => new RollerOptions(this));
    this.options.then(use, () => {
      this.options = undefined;
      this.say(WORDS.not_loaded);
    });
  }

  /** The roll that the controls describe. */
  start() {
    const { id, apart } = this;
    return { id, apart, way: Math.max(this.way?.selectedIndex ?? 0, 0), modifier: Number(this.modifier?.value ?? 0) };
  }

  /** @param {string} message */
  say(message) {
    this.shown = undefined;
    this.result.show(Page.make("div", { class: "trail" }, Page.make("span", { class: "said" }, message)));
  }

  /**
   * Gives the events of the roll, if it could be made.
   * @type {(seed?: number, faces?: number[]) => RunEvent[] | undefined}
   */
  roll(seed = Dice.freshSeed(), faces) {
    if (this.modifier?.reportValidity() === false) return;
    const state = Saved.get("state") ?? {};
    return this.present((start) => Rules.run(start, this.table.title, seed, faces), seed, faces, state);
  }

  /**
   * Shows a shared result, which is someone else's: it is not logged, and changes no state.
   * @param {Record<string, string>} link
   */
  replay(link) {
    if (this.way) this.way.selectedIndex = Number(link.column ?? 0);
    if (this.modifier) this.modifier.value = /^-?\d+$/.test(link.modifier) ? link.modifier : "";
    this.apart = "apart" in link;
    const faces = link.dice?.split(",").map(Number);
    const state = Object.fromEntries(new URLSearchParams(link.state));
    this.figure.scrollIntoView();
    this.present((start) => Evaluator.run(Rules.program, start, { state }, link.seed, faces), link.seed, faces, state);
  }

  /** @type {(run: (start: Start) => Outcome, seed: number | string, faces: number[] | undefined, state: Spelled) => RunEvent[] | undefined} */
  present(run, seed, faces, state) {
    const start = this.start();
    try {
      const { events, kept } = run({ what: "table", ...start });
      this.result.show(Show.lines(events, Rules.program), events.flatMap((event) => this.squares(event, start.way)));
      const used = Object.entries(state).filter(([key]) => kept.some((input) => `${key}.`.startsWith(`${input.key}.`)));
      const { way, modifier, apart } = start;
      const given = { column: way, modifier, apart: Number(apart), dice: faces?.join(), state: `${new URLSearchParams(used)}` };
      this.shown = { seed, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value)) };
      return events;
    } catch (stop) {
      this.say(Show.fault(stop));
    }
  }

  /**
   * The parts of this table that an event landed on, however deep.
   * @type {(event: RunEvent, way: number) => HTMLElement[]}
   */
  squares(event, way) {
    const inner = [...("working" in event ? event.working : []), ...("then" in event ? event.then : [])];
    const deeper = inner.flatMap((next) => this.squares(next, 0));
    if (event.kind !== "row" || event.row.table !== this.id) return deeper;
    const row = Page.all(`[data-row="${event.row.index}"]`, this.figure);
    /** @param {string} selector */
    const among = (selector) => row.flatMap((part) => (part.matches(selector) ? part : Page.all(selector, part)));
    const roll = event.working.filter((step) => step.kind === "roll").find(({ table }) => table === this.id);
    const cells = among(`[data-col="${event.column}"], [data-key="${roll?.total}"]`);
    const entries = cells.length ? cells : row.filter(({ dataset }) => !dataset.way);
    return [...entries, ...among(`[data-way="${way}"]`), ...deeper];
  }
}

/** @param {HTMLElement} figure */
Rules.widgets.table = (figure) => new Roller(figure);
