// Rolls on one table from its caption. The rarer controls are in options.js, loaded when they are wanted.

import { all } from "../page/dom.js";
import { message } from "../result/message.js";
import { runAndRecord } from "../result/run.js";
import * as Show from "../result/show.js";
import * as Dice from "../rules/dice.js";
import * as Evaluator from "../rules/evaluate.js";
import * as Values from "../rules/values.js";
import * as Saved from "../store/saved.js";
import { program } from "../widgets/book.js";
import { sharedLink } from "../widgets/links.js";
import { widgets } from "../widgets/mount.js";
import { controlsOf } from "./controls.js";
import { Result } from "./result.js";

/** @import { Outcome, RunEvent, Start } from "../generated.js" */
/** @import { RollerOptions } from "./options.js" */
/** @import { AnswerTexts } from "../rules/types.js" */

export class Roller {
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
    this.table = Values.table(this.id, program);
    const controls = controlsOf(figure, this.table);
    this.result = new Result(figure, all(".result", controls)[0]);
    this.way = controls.querySelector("select");
    this.modifier = controls.querySelector("input");
    this.button = all(".roll", controls)[0];
    this.more = all(".more", controls)[0];

    const { modifier: range, clamps } = this.table;
    if (this.modifier && range && !clamps)
      Object.assign(this.modifier, { min: Math.min(range[0], 0), max: Math.max(range[1], 0) });
    this.modifier?.addEventListener("keydown", ({ key }) => key === "Enter" && this.button.click());
    this.button.onclick = () => (this.options ? this.withOptions((options) => options.roll()) : this.roll());
    this.more.onclick = () => this.withOptions((options) => options.toggle());
    if (Saved.get("drawn")?.[this.id]) this.withOptions(() => {});
    const link = sharedLink(this.id);
    if (link) this.replay(link);
    else if (new URLSearchParams(location.search).get("roll") === this.id) this.say(WORDS.link_unreadable);
  }

  /** @param {(options: RollerOptions) => void} use */
  withOptions(use) {
    this.options ??= import("./options.js").then(({ RollerOptions }) => new RollerOptions(this));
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

  /** @param {string} words */
  say(words) {
    this.shown = undefined;
    this.result.show(message(words));
  }

  /**
   * Gives the events of the roll, if it could be made.
   * @type {(seed?: number, faces?: number[]) => RunEvent[] | undefined}
   */
  roll(seed = Dice.freshSeed(), faces) {
    if (this.modifier?.reportValidity() === false) return;
    const state = Saved.get("state") ?? {};
    return this.present((start) => runAndRecord(program, start, this.table.title, seed, faces), seed, faces, state);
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
    this.present((start) => Evaluator.run(program, start, { state }, link.seed, faces), link.seed, faces, state);
  }

  /** @type {(run: (start: Start) => Outcome, seed: number | string, faces: number[] | undefined, state: AnswerTexts) => RunEvent[] | undefined} */
  present(run, seed, faces, state) {
    const start = this.start();
    try {
      const { events, kept } = run({ what: "table", ...start });
      this.result.show(
        Show.lines(events, program),
        events.flatMap((event) => this.cellsOf(event, start.way)),
      );
      const used = Object.entries(state).filter(([key]) => kept.some((input) => `${key}.`.startsWith(`${input.key}.`)));
      const { way, modifier, apart } = start;
      const given = {
        column: way,
        modifier,
        apart: Number(apart),
        dice: faces?.join(),
        state: `${new URLSearchParams(used)}`,
      };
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
  cellsOf(event, way) {
    const inner = [...("working" in event ? event.working : []), ...("then" in event ? event.then : [])];
    const deeper = inner.flatMap((next) => this.cellsOf(next, 0));
    if (event.kind !== "row" || event.row.table !== this.id) return deeper;
    const row = all(`[data-row="${event.row.index}"]`, this.figure);
    /** @param {string} selector */
    const among = (selector) => row.flatMap((part) => (part.matches(selector) ? part : all(selector, part)));
    const roll = event.working.filter((step) => step.kind === "roll").find(({ table }) => table === this.id);
    const cells = among(`[data-col="${event.column}"], [data-key="${roll?.total}"]`);
    const entries = cells.length ? cells : row.filter(({ dataset }) => !dataset.way);
    return [...entries, ...among(`[data-way="${way}"]`), ...deeper];
  }
}

widgets.table = (figure) => {
  // A book's own template may name a table that has no dice, or has a fault.
  if (program.tables.get(`${figure.dataset.table}`)?.rolls.length) new Roller(figure);
};
