// The run behind a form: its seed, the reader's answers and locks, and what it did to the saved state.

import * as Show from "../result/show.js";
import * as Dice from "../rules/dice.js";
import * as Evaluator from "../rules/evaluate.js";
import { Machine } from "../rules/machine.js";
import * as Odds from "../rules/odds.js";
import * as Transcript from "../rules/transcript.js";
import * as Saved from "../store/saved.js";
import { program } from "../widgets/book.js";
import { linkTo, sharedLink } from "../widgets/links.js";
import { isUnder, without } from "./answers.js";
import * as State from "./state.js";
import * as Traits from "./traits.js";

/** @import { Attempt } from "./types.js" */
/** @import { Input, Procedure, RunEvent, Start } from "../generated.js" */
/** @import { AnswerTexts, Chance } from "../rules/types.js" */

export class FormRun {
  // As in src/write/site/sample.rs, so that a generator opens with the example that is printed.
  static EXAMPLE_SEED = "1";

  /**
   * Null until the first press.
   * @type {string | null}
   */
  seed = null;
  /** @type {AnswerTexts} */
  asks = {};
  /**
   * The rolled fields that the next press leaves alone.
   * @type {Set<string>}
   */
  locked = new Set();
  /**
   * The state that the run started from.
   * @type {AnswerTexts}
   */
  before = {};
  /** A run from someone's link has the link's state, and saves nothing. */
  isShared = false;
  /** @type {Attempt} */
  result = { events: [], asks: {}, state: {} };

  /** @param {Procedure} procedure */
  constructor(procedure) {
    this.procedure = procedure;
    this.traits = Traits.of(procedure, program);
    /** @type {Start} */
    this.start = { what: "procedure", id: procedure.id };
    this.isLive = !this.traits.rolls && !this.traits.writes;
    const link = sharedLink(procedure.id);
    if (link) this.open(link);
    else this.restart();
  }

  /** @type {(events: RunEvent[]) => RunEvent[]} */
  static flatten = (events) => events.flatMap((event) => [event, ...FormRun.flatten(Transcript.followed(event))]);

  /** @type {(events: RunEvent[]) => Input[]} */
  static inputs = (events) => FormRun.flatten(events).flatMap((event) => (event.kind === "ask" ? event.input : []));

  /** Goes back to the answers, and a generator's result, that the reader left here. */
  restart() {
    const saved = Saved.get(`form:${this.procedure.id}`);
    this.leaveLink();
    this.seed = this.traits.generates ? (saved?.seed ?? FormRun.EXAMPLE_SEED) : this.isLive ? "0" : null;
    this.asks = saved?.asks ?? {};
    this.locked = new Set(saved?.locked);
    this.rerun(State.read());
  }

  /** @param {Record<string, string>} link */
  open(link) {
    /** @param {string} prefix */
    const part = (prefix) =>
      Object.fromEntries(
        Object.entries(link).flatMap(([key, value]) =>
          key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
        ),
      );
    this.isShared = true;
    this.seed = `${BigInt.asUintN(64, BigInt(link.seed))}`;
    this.asks = part("a.");
    this.locked = new Set(link.lock?.split(" "));
    this.rerun(part("s."));
  }

  // A reload then shows the reader's own again.
  leaveLink() {
    if (this.isShared) history.replaceState(null, "", location.pathname + location.hash);
    this.isShared = false;
  }

  link() {
    const state = Object.entries(this.before).filter(([key]) => this.traits.state.some((field) => isUnder(key, field)));
    return linkTo(this.procedure.id, {
      seed: `${this.seed}`,
      lock: [...this.locked].join(" ") || undefined,
      ...Object.fromEntries(Object.entries(this.asks).map(([key, value]) => [`a.${key}`, value])),
      ...Object.fromEntries(state.map(([key, value]) => [`s.${key}`, value])),
    });
  }

  /**
   * Runs without saving, and without any answer or state that no longer fits.
   * @type {(seed: string, asks: AnswerTexts, state: AnswerTexts) => Attempt}
   */
  attempt(seed, asks, state) {
    try {
      return { ...Evaluator.run(program, this.start, { asks, state }, seed), asks };
    } catch (stop) {
      const { key } = Object(stop);
      /** @param {AnswerTexts} answers */
      const holds = (answers) => Object.keys(answers).some((held) => isUnder(held, key));
      if (key && holds(asks)) return this.attempt(seed, without(asks, key), state);
      if (key && holds(state)) return this.attempt(seed, asks, without(state, key));
      // The fields that came before the fault stay, so that the reader can mend it.
      return {
        events: this.until(new Machine(program, { asks, state }, { seed })).events,
        asks,
        state,
        fault: Show.fault(stop),
      };
    }
  }

  /**
   * The steps that a machine finishes before anything stops it.
   * @param {Machine} machine
   */
  until(machine) {
    const { events } = machine;
    try {
      Evaluator.begin(machine, this.start);
      return { events, isWhole: true };
    } catch (stop) {
      if (stop instanceof Error && !("fault" in stop)) throw stop;
      return { events, isWhole: false };
    }
  }

  /** @param {AnswerTexts} state */
  rerun(state) {
    this.before = state;
    this.result = this.attempt(this.seed ?? "0", this.asks, state);
    this.asks = this.result.asks;
    for (const key of this.locked) if (!this.isAnswered(key)) this.locked.delete(key);
  }

  /** @param {string} field */
  isAnswered = (field) => Object.keys(this.asks).some((key) => isUnder(key, field));

  /** What is known of the run before any die is thrown. */
  ahead() {
    const machine = new Machine(
      program,
      { asks: this.asks, state: this.before },
      { path: { totals: [], taken: 0, isFixed: false } },
    );
    const { events, isWhole } = this.until(machine);
    /** @param {string} key */
    const step = (key) =>
      this.procedure.steps.find(
        (step) => (step.step === "ask" ? step.field.name : step.step === "buy" && step.name) === key,
      );
    /** @param {string} key */
    const isEarly = (key) => (machine.timesAsked.get(key.split("#")[0]) ?? 0) >= Number(key.split("#")[1] ?? 1);
    // Once a run has told or changed something, what it goes on to ask is a choice for that run alone.
    const all = FormRun.flatten(this.result.events);
    const firstEffect = this.traits.writes ? all.findIndex(({ kind }) => kind !== "ask" && kind !== "call") : -1;
    const late = new Set(
      all.slice(firstEffect < 0 ? all.length : firstEffect).map((event) => event.kind === "ask" && event.input.key),
    );
    return {
      isWhole,
      events: this.result.events.slice(0, events.length),
      /** @type {(input: Input) => boolean} */
      isAsked: ({ key }) => !!step(key) || (isEarly(key) && !late.has(key)),
      /** @type {(input: Input) => boolean} */
      isKnown: ({ key, random }) =>
        this.isAnswered(key) || (!random && (isEarly(key) || Object(step(key)).field?.default.op === "constant")),
    };
  }

  /**
   * The keys of the state that the run changed.
   * @returns {string[]}
   */
  changes() {
    const after = this.seed === null || this.isShared ? this.before : this.result.state;
    return Object.keys({ ...this.before, ...after }).filter((key) => this.before[key] !== after[key]);
  }

  /**
   * The state for an edit to start from: today's, with this run undone. Null if something has built on the run since.
   * @returns {AnswerTexts | null}
   */
  undone() {
    if (this.isShared) return this.before;
    const state = State.read();
    const changes = this.changes();
    if (changes.some((key) => state[key] !== this.result.state[key])) return null;
    for (const key of changes) {
      if (key in this.before) state[key] = this.before[key];
      else delete state[key];
    }
    return state;
  }

  forget() {
    if (!this.isShared) Saved.set(`form:${this.procedure.id}`, null);
  }

  save() {
    if (this.isShared) return;
    Saved.set(`form:${this.procedure.id}`, { seed: this.seed, asks: this.asks, locked: [...this.locked] });
    if (this.seed !== null && this.traits.writes) State.write(this.result.state);
  }

  /**
   * The answers that outlast a press: settings and locks, but no unlocked roll and no choice made in mid-run.
   * @returns {AnswerTexts}
   */
  lasting() {
    const { isAsked } = this.ahead();
    const fields = FormRun.inputs(this.result.events).flatMap((input) =>
      !input.random && isAsked(input) ? input.key : [],
    );
    return Object.fromEntries(
      Object.entries(this.asks).filter(([key]) => [...fields, ...this.locked].some((field) => isUnder(key, field))),
    );
  }

  /** @param {AnswerTexts} [given] Answers for this press alone. */
  press(given) {
    this.asks = { ...this.lasting(), ...given };
    this.leaveLink();
    this.seed = `${Dice.freshSeed()}`;
    this.rerun(State.read());
    this.save();
  }

  /** @param {[string, string][]} answers */
  edit(answers) {
    const state = this.undone();
    if (!state) [this.asks, this.seed] = [this.lasting(), null];
    this.asks = { ...this.asks, ...Object.fromEntries(answers) };
    this.rerun(state ?? State.read());
    this.save();
  }

  /**
   * A rolled field that the reader chooses is locked, so that the next press keeps the choice.
   * @type {(input: Input, answers: [string, string][]) => void}
   */
  choose(input, answers) {
    if (input.random) this.locked.add(input.key);
    this.edit(answers);
  }

  /** @param {Input} input */
  toggleLock(input) {
    if (!this.locked.delete(input.key)) return this.choose(input, input.answers);
    if (this.seed === null) this.asks = without(this.asks, input.key);
    this.edit([]);
  }

  /**
   * Rolls one field afresh, and gives the event that holds its dice.
   * @param {Input} input
   */
  reroll({ key }) {
    const shown = Object.fromEntries(FormRun.inputs(this.result.events).flatMap(({ answers }) => answers));
    const { events } = this.attempt(`${Dice.freshSeed()}`, without(shown, key), this.before);
    const fresh = FormRun.flatten(events).find((event) => event.kind === "ask" && event.input.key === key);
    if (fresh?.kind === "ask") this.edit(fresh.input.answers);
    return fresh;
  }

  /** Follows a change in the saved state. A press that has been made stays as it fell. */
  refresh() {
    if (!this.isShared && (this.seed === null || this.isLive)) this.rerun(State.read());
  }

  /**
   * The chance that the next press succeeds, given the fields as they are shown.
   * @returns {Chance | null}
   */
  chance() {
    const { isAsked, isKnown } = this.ahead();
    const state = this.isShared ? this.before : State.read();
    const shown = FormRun.inputs(this.result.events).filter(
      (input) => isAsked(input) && (this.seed !== null || isKnown(input)),
    );
    /** @param {Input[]} inputs */
    const given = (inputs) =>
      Odds.success(program, this.start, { asks: Object.fromEntries(inputs.flatMap(({ answers }) => answers)), state });
    const chance = given(shown);
    // A field that holds the deciding roll itself would make every check certain.
    return chance && chance[1] > 1n
      ? chance
      : given(shown.filter(({ key, random }) => !random || this.locked.has(key)));
  }
}
