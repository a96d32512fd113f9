// The state that a book's procedures keep between runs, and the panel where the reader sees, edits and resets it.
const Kept = (() => {
  const { make } = Page;
  const MOST_AT_A_GLANCE = 4;

  /** @type {() => Spelled} */
  const read = () => ({ ...Saved.get("state") });

  /** @param {Spelled} state */
  function write(state) {
    Saved.set("state", state);
    dispatchEvent(new Event("rollbook:state"));
  }

  /**
   * Calls back when any widget changes the state, in this tab or another, for as long as the node is on the page.
   * @type {(node: Node, changed: () => void) => void}
   */
  function watch(node, changed) {
    for (const kind of ["rollbook:state", "storage", "pageshow"]) {
      addEventListener(kind, (event) => {
        const isNews = event instanceof StorageEvent ? (event.key?.endsWith(":state") ?? true) : Object(event).persisted !== false;
        if (isNews && node.isConnected) changed();
      });
    }
  }

  /**
   * A piece of state by its full name. What the book no longer allows is read as its start.
   * @type {(field: string, state: Spelled) => Input}
   */
  function input(field, state) {
    const [owner, name] = field.split(".");
    try {
      const found = Inputs.kept(new Machine(Rules.program, { state }, {}), owner, name);
      return { ...found, answers: Values.spell(field, found.value, Rules.program) };
    } catch (stop) {
      const { key } = Object(stop);
      if (!(key in state)) throw stop;
      return input(field, FormRun.without(state, key));
    }
  }

  /**
   * Empty where the procedure has no state. `reset` is called after the reader resets it.
   * @type {(run: FormRun, reset: () => void) => {node: HTMLDetailsElement, show: () => void}}
   */
  function panel({ procedure, traits }, reset) {
    // A value for each hex is edited on its map.
    const editable = traits.state
      .map((field) => input(field, {}))
      .filter(({ value }) => !Values.isCollection(value) || !Values.table(value.table, Rules.program).rows[0]?.hex);
    const own = procedure.state.map(({ name }) => `${procedure.id}.${name}`);
    const fields = editable.map((start) => Fields.field(start, { choose: (answers) => write({ ...read(), ...Object.fromEntries(answers) }) }));
    const forget = () => {
      write([...own, ...editable.map(({ key }) => key)].reduce(FormRun.without, read()));
      reset();
    };
    const glance = make("span", { class: "glance" });
    const node = make(
      "details",
      { class: "kept", hidden: !traits.state.length },
      make("summary", {}, make("span", { class: "label" }, WORDS.kept), " ", glance),
      make("div", { class: "sheet" }, ...fields.map(({ node }) => node)),
      Controls.button("tool", `${WORDS.reset}: ${procedure.title}`, forget, WORDS.reset),
    );
    const show = () => {
      const state = read();
      const inputs = editable.map(({ key }) => input(key, state));
      inputs.forEach((input, index) => fields[index].show({ input, isBlank: false, working: [], derived: [] }));
      const told = inputs
        .filter(({ value }) => !Values.isCollection(value) && !Values.isBlank(Values.show(value, Rules.program)))
        .slice(0, MOST_AT_A_GLANCE);
      glance.replaceChildren(...told.flatMap(({ label, value }) => [make("span", {}, `${label} `, make("b", {}, ...Fields.shown(value))), " "]));
    };
    return { node, show };
  }

  return { input, panel, read, watch, write };
})();
