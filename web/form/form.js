// A procedure as a live form: its fields, its button, its chance of success, and its result.

import { copyText } from "../page/clipboard.js";
import { make } from "../page/dom.js";
import * as Show from "../result/show.js";
import * as Odds from "../rules/odds.js";
import * as Transcript from "../rules/transcript.js";
import * as Log from "../store/log.js";
import * as Saved from "../store/saved.js";
import { program } from "../widgets/book.js";
import { widgets } from "../widgets/mount.js";
import { pinButton } from "../widgets/pins.js";
import { button } from "./controls.js";
import { printCard } from "./index-card.js";
import { FormRun } from "./run.js";
import { Sheet } from "./sheet.js";
import { statePanel } from "./state-panel.js";

/** @import { Procedure, RunEvent } from "../generated.js" */
/** @import { AnswerTexts } from "../rules/types.js" */

/**
 * A button that rolls is named "Roll…" whatever its words are, and no other is.
 * @param {FormRun} run
 */
function naming({ procedure, traits }) {
  const words = procedure.button ?? (traits.rolls ? WORDS.roll : WORDS.apply);
  const says = words.toLowerCase().startsWith(WORDS.roll.toLowerCase());
  const prefix = says === traits.rolls ? "" : `${says ? WORDS.apply : WORDS.roll}: `;
  return { words, name: prefix + words + (procedure.button ? "" : `: ${procedure.title}`) };
}

/**
 * Copying, sharing and printing.
 * @type {(run: FormRun, clear: () => void) => HTMLElement}
 */
function tools(run, clear) {
  const notice = make("span", { class: "notice", "aria-live": "polite" });
  /** @param {string} text */
  const copy = async (text) => notice.replaceChildren(await copyText(text));
  /** @type {(words: string, act: () => void) => HTMLElement} */
  const tool = (words, act) =>
    button("tool", `${words}: ${run.procedure.title}`, () => (notice.replaceChildren(), act()), words);
  return make(
    "div",
    { class: "form-tools" },
    tool(WORDS.copy_text, () => copy(`${run.procedure.title}\n${Show.plain(run.result.events, program)}`)),
    tool(WORDS.copy_link, () => copy(run.link())),
    run.traits.generates ? tool(WORDS.print_card, () => printCard(run.result.events)) : "",
    tool(WORDS.clear_form, clear),
    notice,
  );
}

/**
 * Splits a run into what stands above the button, which no die decides, and the result below it.
 * @type {(run: FormRun, ahead: ReturnType<FormRun["ahead"]>) => RunEvent[][]}
 */
function split(run, ahead) {
  const all = FormRun.flatten(run.result.events);
  if (run.traits.generates) return [all, []];
  const early = new Set(run.traits.writes ? [] : FormRun.flatten(ahead.events));
  const lastField = all.map(({ kind }) => kind).lastIndexOf("ask");
  /** @type {(event: RunEvent, index: number) => boolean} */
  const isAbove = (event, index) =>
    event.kind === "ask"
      ? ahead.isAsked(event.input)
      : early.has(event) && (index < lastField || (!run.isLive && !ahead.isWhole));
  return [all.filter(isAbove), run.seed === null ? [] : all.filter((event, index) => !isAbove(event, index))];
}

/**
 * `given` names a field that the caller answers with each press, as a map does with its hex.
 * @type {(procedure: Procedure, options?: {given?: string, drawn?: (run: FormRun) => void}) => {node: HTMLElement, press: (given?: AnswerTexts) => void}}
 */
export function create(procedure, { given, drawn } = {}) {
  const run = new FormRun(procedure);
  const { traits } = run;
  const sheet = new Sheet(run, draw);
  const above = make("div", { class: "sheet" });
  const status = make("div", { class: traits.generates ? "unseen" : "sheet upshot", role: "status" });
  const note = make("p", { class: "remark" });
  const fault = make("p", { class: "fault", "aria-live": "polite" });
  const chance = make("span", { class: "prospect", "aria-live": "polite" });
  const { words, name } = naming(run);
  const presser = button("press", name, press, words);
  const bar = make(
    "div",
    { class: "trigger" },
    run.isLive || (given && !procedure.button) ? "" : presser,
    chance,
    note,
  );
  const restart = () => {
    run.restart();
    draw();
  };
  const back = button("tool", WORDS.back_to_mine, () => (restart(), presser.focus()), WORDS.back_to_mine);
  const saved = statePanel(run, restart);
  const footer = tools(run, () => {
    run.forget();
    restart();
    if (run.seed === null) presser.focus();
  });
  bar.append(back);
  const node = make(
    "div",
    { class: "form", "data-widget": "form" },
    ...(traits.generates ? [bar, above] : [above, bar]),
    fault,
    status,
    footer,
    saved.node,
  );
  // A calculator's own state is its input.
  if (run.isLive && procedure.state.length) {
    saved.node.open = true;
    node.prepend(saved.node);
  }

  /** @param {AnswerTexts} [answers] */
  function press(answers) {
    status.replaceChildren();
    run.press(answers);
    draw();
    if (!run.result.fault) Log.add({ title: procedure.title, text: Show.plain(run.result.events, program) });
    announce();
  }

  // A generator's result is its fields, so its status tells them in words.
  function announce() {
    const text = Transcript.lines(run.result.events, program).map(Transcript.plain).join("\n");
    if (traits.generates && text !== status.textContent) status.textContent = text;
  }

  function showChance() {
    const odds = traits.checks && !given && !run.isLive ? run.chance() : null;
    const exact = odds ? odds.join("/") : "";
    if (exact !== chance.title)
      chance.replaceChildren(...(odds ? [make("b", {}, Odds.percent(odds)), ` ${WORDS.to_succeed}`] : []));
    chance.title = exact;
  }

  function draw() {
    const ahead = run.ahead();
    const [fields, result] = split(run, ahead).map((events) =>
      events.filter((event) => event.kind !== "ask" || event.input.key !== given),
    );
    sheet.draw(above, fields, (input) => run.seed === null && !ahead.isKnown(input));
    if (!traits.generates) sheet.draw(status, result, () => false);
    else if (status.textContent || run.isShared) announce();
    const isExample = run.seed === FormRun.EXAMPLE_SEED && !Object.keys(run.asks).length;
    note.textContent = run.isShared ? WORDS.shared_result : isExample ? WORDS.example : "";
    fault.textContent = run.seed === null ? "" : (run.result.fault ?? "");
    footer.hidden = run.seed === null || !procedure.steps.length;
    back.hidden = !run.isShared;
    showChance();
    saved.show();
    drawn?.(run);
  }

  if (traits.state.length) {
    Saved.subscribe("state", () => {
      if (!node.isConnected) return;
      run.refresh();
      draw();
    });
  }
  draw();
  return { node, press };
}

/**
 * Puts a widget's parts in its figure, in place of the printed sample.
 * @type {(figure: HTMLElement, id: string, ...parts: HTMLElement[]) => void}
 */
export function install(figure, id, ...parts) {
  figure.classList.add("live");
  figure.querySelector("figcaption")?.append(pinButton(id));
  for (const part of parts) figure.insertBefore(part, figure.querySelector(":scope > .credit"));
}

widgets.procedure = (figure) => {
  const procedure = program.procedures.get(`${figure.dataset.procedure}`);
  if (procedure) install(figure, procedure.id, create(procedure).node);
};
