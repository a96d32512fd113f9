// The book's tables and procedures in the browser: loading them, running them, pinning and sharing them.
const Rules = (() => {
  const LINK_FORMAT = "1";
  const shards = Number(document.currentScript?.dataset.shards);
  const embedded = document.getElementById("site.program")?.textContent;

  /** @type {Program} */
  const program = embedded ? Evaluator.load(JSON.parse(embedded)) : { tables: new Map(), procedures: new Map() };
  /**
   * What has been loaded from other pages, by id.
   * @type {Map<string, Stocked>}
   */
  const stocked = new Map();
  /** @type {Record<string, ((figure: HTMLElement) => void) | undefined>} */
  const widgets = { reference: (figure) => figure.querySelector("figcaption")?.append(pinButton(`${figure.dataset.reference}`)) };
  const mounted = new WeakSet();

  /** Loads the evaluator, `Show` and `Log`, on a page that lacks them. */
  const ready = () => Page.load("static/runner.js");

  /**
   * Called by each shard.
   * @param {Stocked[]} entries
   */
  function register(entries) {
    for (const entry of entries) {
      stocked.set(entry.id, entry);
      if (entry.table) program.tables.set(entry.id, entry.table);
      if (entry.procedure) program.procedures.set(entry.id, entry.procedure);
    }
  }

  /**
   * Loads an id's shard, found by FNV-1a as in src/render/shards.rs. Undefined if the book has no such id.
   * @param {string} id
   */
  async function find(id) {
    const hash = new TextEncoder().encode(id).reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 2166136261);
    await Page.load(`static/rules/${(hash >>> 0) % shards}.js`);
    return stocked.get(id);
  }

  /**
   * Loads all that it takes to run a table or procedure. Rejects if a script does not load.
   * @param {string} id
   */
  async function need(id) {
    const seen = new Set();
    /** @type {(id: string) => Promise<unknown>} */
    const follow = async (id) => seen.has(id) || (seen.add(id) && Promise.all(((await find(id))?.needs ?? []).map(follow)));
    const isOnPage = (program.tables.has(id) || program.procedures.has(id)) && !stocked.has(id);
    await Promise.all([ready(), isOnPage || follow(id)]);
  }

  /**
   * Runs with the reader's saved state, saves what it changed, and logs it. Throws a `Fault` if it cannot end.
   * @type {(start: Start, title: string, seed?: Seed, faces?: number[]) => Outcome}
   */
  function run(start, title, seed = Dice.freshSeed(), faces) {
    const outcome = Evaluator.run(program, start, { state: Saved.get("state") ?? {} }, seed, faces);
    if (outcome.kept.length) {
      Saved.set("state", outcome.state);
      dispatchEvent(new Event("rollbook:state"));
    }
    Log.add({ title, text: Show.plain(outcome.events, program) });
    return outcome;
  }

  /**
   * Rolls dice, or the table or procedure with this full id. Where it cannot, the result says why.
   * @type {(what: string) => Promise<{node: HTMLElement, text: string}>}
   */
  async function roll(what) {
    /** @param {string} text */
    const refusal = (text) => ({ node: Page.make("div", { class: "trail" }, text), text });
    try {
      await ready();
      if (!Dice.parse(what)) await need(what);
    } catch {
      return refusal(WORDS.not_loaded);
    }
    const dice = Dice.parse(what)?.text;
    const procedure = program.procedures.get(what);
    const title = dice ?? (procedure ?? program.tables.get(what))?.title;
    if (title === undefined) return refusal(WORDS.not_dice);
    try {
      const { events } = run(dice ? { what: "dice", dice } : { what: procedure ? "procedure" : "table", id: what }, title);
      return { node: Show.lines(events, program), text: Show.plain(events, program) };
    } catch (stop) {
      return refusal(Show.fault(stop));
    }
  }

  /**
   * Brings a figure to life with the widget for its `data-map`, `data-procedure` or `data-table`.
   * @param {HTMLElement} figure
   */
  function mount(figure) {
    const kind = ["map", "procedure", "table", "reference"].find((kind) => kind in figure.dataset);
    const widget = kind && widgets[kind];
    if (!widget || mounted.has(figure)) return;
    mounted.add(figure);
    widget(figure);
  }

  /** @type {() => string[]} */
  const pins = () => Saved.get("pins") ?? [];

  /** @param {string[]} ids */
  function setPins(ids) {
    Saved.set("pins", ids);
    for (const button of Page.all("[data-pin]")) button.ariaPressed = `${ids.includes(`${button.dataset.pin}`)}`;
    dispatchEvent(new Event("rollbook:pins"));
  }

  /**
   * An icon that pins to the referee's screen. Its words show where `.pin span` is given room.
   * @param {string} id
   */
  function pinButton(id) {
    const attributes = { type: "button", class: "pin", title: WORDS.pin, "data-pin": id, "aria-pressed": `${pins().includes(id)}` };
    const button = Page.make("button", attributes, Page.make("span", { class: "unseen" }, WORDS.pin));
    button.onclick = () => setPins(pins().includes(id) ? pins().filter((other) => other !== id) : [...pins(), id]);
    return button;
  }

  /**
   * The address that shows a result again. Undefined parameters are left out.
   * @type {(id: string, parameters: Record<string, string | number | undefined>) => string}
   */
  function link(id, parameters) {
    const figure = Page.all("figure").find(({ dataset }) => [dataset.table, dataset.procedure, dataset.map].includes(id));
    const home = stocked.get(id)?.href;
    const url = new URL(home ? Page.root + home : `#${figure?.id ?? ""}`, location.href);
    url.search = "";
    for (const [name, value] of Object.entries({ roll: id, seed: undefined, v: LINK_FORMAT, ...parameters })) {
      if (value !== undefined) url.searchParams.set(name, `${value}`);
    }
    return url.href;
  }

  /**
   * The parameters of the link that opened this page, if it is for this id and can be read. `seed` is digits.
   * @type {(id: string) => Record<string, string> | null}
   */
  function shared(id) {
    const given = Object.fromEntries(new URLSearchParams(location.search));
    return given.roll === id && given.v === LINK_FORMAT && /^\d{1,20}$/.test(given.seed) ? given : null;
  }

  // Deferred scripts have all registered their widgets by then.
  addEventListener("DOMContentLoaded", () => Page.all("figure").forEach(mount));
  return { find, link, mount, need, pinButton, pins, program, roll, run, setPins, shared, register, widgets };
})();
