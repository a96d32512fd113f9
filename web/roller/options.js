// A roller's rarer controls: odds, each column by itself, no repeats, real dice, a link and a pin.

import { copyText } from "../page/clipboard.js";
import { all, make } from "../page/dom.js";
import * as Show from "../result/show.js";
import * as Dice from "../rules/dice.js";
import { Machine } from "../rules/machine.js";
import * as Odds from "../rules/odds.js";
import { programOf } from "../rules/program.js";
import * as TableRows from "../rules/rows.js";
import * as Saved from "../store/saved.js";
import { linkTo } from "../widgets/links.js";
import { pinButton } from "../widgets/pins.js";
import { Result } from "./result.js";

/** @import { Roller } from "./roller.js" */

export class RollerOptions {
  /** Enough to find the last row of a 3d6 or d1000 table, and few enough not to keep the reader waiting. */
  static MOST_TRIES = 100000;
  /** @type {HTMLElement[]} */
  chances = [];

  /** @param {Roller} roller */
  constructor(roller) {
    const { figure, table, more } = roller;
    this.roller = roller;
    this.note = make("p", { "aria-live": "polite" });
    this.odds = this.switch(false, () => this.showOdds());
    // A row is used up whole, so these two exclude each other.
    this.apart = this.switch(roller.apart, (isOn) => {
      roller.apart = isOn;
      if (isOn) this.setDrawn(undefined);
    });
    this.once = this.switch(false, (isOn) => {
      if (isOn) this.apart.checked = roller.apart = false;
      this.setDrawn(isOn ? [] : undefined);
    });
    this.reset = make("button", { class: "reset" }, WORDS.reset);
    this.reset.onclick = () => this.setDrawn([]);
    const link = make("button", { class: "link" }, WORDS.copy_link);
    link.onclick = () => this.copyLink();
    const pin = pinButton(roller.id);
    pin.firstElementChild?.removeAttribute("class");
    this.panel = make(
      "div",
      { class: "options", hidden: true },
      make("label", {}, this.odds, WORDS.show_odds),
      table.columns.length > 1 ? make("label", {}, this.apart, WORDS.each_column) : "",
      make("div", {}, make("label", {}, this.once, WORDS.no_repeats), this.reset),
      this.realDice(),
      link,
      pin,
      this.note,
    );
    more.after(this.panel);

    for (const control of [roller.way, roller.modifier]) control?.addEventListener("input", () => this.showOdds());
    /** @param {Event} event */
    const isOutside = (event) => !event.composedPath().some((part) => part === this.panel || part === more);
    for (const leaving of ["click", "focusin"])
      addEventListener(leaving, (event) => isOutside(event) && this.toggle(false));
    figure.addEventListener("keydown", ({ key }) => key === "Escape" && this.dismiss());
    this.setDrawn(this.drawn());
  }

  /** @type {(isOn: boolean, change: (isOn: boolean) => void) => HTMLInputElement} */
  switch(isOn, change) {
    const box = make("input", { type: "checkbox", checked: isOn });
    box.onchange = () => change(box.checked);
    return box;
  }

  toggle(isOpen = this.panel.hidden) {
    this.panel.hidden = !isOpen;
    this.roller.more.ariaExpanded = `${isOpen}`;
    this.note.replaceChildren();
    if (!isOpen) return;
    Result.open?.close();
    const { top, bottom } = this.roller.more.getBoundingClientRect();
    this.panel.classList.toggle("above", bottom + this.panel.offsetHeight > innerHeight && top > innerHeight / 2);
  }

  dismiss() {
    if (!this.panel.hidden) this.roller.more.focus({ preventScroll: true });
    this.toggle(false);
  }

  rowChances() {
    const { way, modifier } = this.roller.start();
    return Odds.rows(this.roller.table, way, Math.trunc(modifier));
  }

  showOdds() {
    for (const shown of this.chances.splice(0)) shown.remove();
    const chances = this.odds.checked ? this.rowChances() : [];
    this.note.textContent = chances ? "" : WORDS.too_many_outcomes;
    const { figure } = this.roller;
    /** @type {Map<number, HTMLElement[]>} */
    const rows = new Map();
    for (const part of all("[data-row]", figure))
      rows.set(Number(part.dataset.row), [...(rows.get(Number(part.dataset.row)) ?? []), part]);
    chances?.forEach((chance, index) => {
      const parts = rows.get(index) ?? [];
      // In a grid a row may fill several cells, and each shows the chance.
      for (const part of parts.some(({ dataset }) => "key" in dataset) ? parts : parts.slice(-1)) {
        const shown = make(
          "span",
          { class: "chance", "data-widget": "chance", title: chance.join("/") },
          chance[0] ? Odds.percent(chance) : "—",
        );
        (part.matches("tr") ? part.lastElementChild : part)?.prepend(shown);
        this.chances.push(shown);
      }
    });
  }

  /**
   * The ids of the rows that have come up. Undefined while repeats are allowed.
   * @returns {string[] | undefined}
   */
  drawn() {
    return Saved.get("drawn")?.[this.roller.id];
  }

  /** @param {string[] | undefined} drawn */
  setDrawn(drawn) {
    const { id, table, figure } = this.roller;
    Saved.set("drawn", { ...Saved.get("drawn"), [id]: drawn });
    this.once.checked = !!drawn;
    this.reset.hidden = !drawn;
    const used = new Set(drawn);
    for (const part of all("[data-row]", figure))
      part.classList.toggle("drawn", used.has(table.rows[Number(part.dataset.row)]?.id));
  }

  /**
   * A seed that lands on none of these rows, so that a link to the result needs no list of them.
   * @param {Set<string>} drawn
   */
  unusedSeed(drawn) {
    const { table } = this.roller;
    const start = this.roller.start();
    if (this.rowChances()?.every(([ways], index) => !ways || drawn.has(table.rows[index].id))) return;
    // Without their holes, rows are found with no more dice than the table's own.
    const bare = { ...table, rows: table.rows.map((row) => ({ ...row, cells: [] })) };
    const program = programOf({ tables: [bare], procedures: [] });
    for (let tries = 0; tries < RollerOptions.MOST_TRIES; tries++) {
      const seed = Dice.freshSeed();
      try {
        if (!drawn.has(table.rows[TableRows.roll(new Machine(program, {}, { seed }), start).index].id)) return seed;
      } catch (stop) {
        // A roll that misses the table is made all the same, and says so.
        if (Show.fault(stop)) return seed;
      }
    }
  }

  /** @param {number[]} [faces] */
  roll(faces) {
    const { roller } = this;
    if (roller.modifier?.reportValidity() === false) return;
    const drawn = this.drawn();
    const seed = drawn?.length && !faces ? this.unusedSeed(new Set(drawn)) : Dice.freshSeed();
    if (seed === undefined) return roller.say(WORDS.all_drawn);
    const [event] = roller.roll(seed, faces) ?? [];
    if (drawn && event?.kind === "row") this.setDrawn([...new Set([...drawn, roller.table.rows[event.row.index].id])]);
  }

  /**
   * The faces that a reader typed, if there is one for each of the table's own dice. `35` is two faces of a d66.
   * @param {string} typed
   */
  readFaces(typed) {
    const { dice } = this.roller.table.rolls[this.roller.start().way];
    const parsed = Dice.read(dice);
    const numbers = typed.normalize("NFKC").replace(/[−–]/g, "-");
    if (/[^-+\d\s,;]/.test(numbers)) return;
    const faces = numbers.match("digits" in parsed && parsed.digits > 1 ? /\d/g : /(?<!\d)-?\d+/g)?.map(Number) ?? [];
    let taken = 0;
    Dice.roll(parsed, (low) => faces[taken++] ?? low);
    return taken <= faces.length ? faces : undefined;
  }

  realDice() {
    const input = make("input", { autocomplete: "off", enterkeyhint: "go" });
    const form = make("form", {}, make("label", {}, WORDS.real_dice, input), make("button", {}, WORDS.look_up));
    form.onsubmit = (event) => {
      event.preventDefault();
      const faces = this.readFaces(input.value);
      this.note.textContent = WORDS.each_face;
      if (!faces) return;
      input.value = "";
      this.dismiss();
      this.roll(faces);
    };
    return form;
  }

  async copyLink() {
    const { id, shown } = this.roller;
    const address = linkTo(id, shown ?? { roll: undefined, v: undefined });
    this.note.replaceChildren(await copyText(address));
  }
}
