// Turns a run's events into words and dice on the page.

import { make } from "../page/dom.js";
import { root } from "../page/load.js";
import * as Transcript from "../rules/transcript.js";
import * as Values from "../rules/values.js";

/** @import { RunEvent, Throw } from "../generated.js" */
/** @import { Piece, Styled } from "../rules/text.js" */
/** @import { Program } from "../rules/types.js" */

const MOST_FACES = 24;
/** @type {Record<string, keyof HTMLElementTagNameMap>} */
const TAGS = { strong: "strong", emphasis: "em", strike: "del", code: "code", link: "a", image: "span" };

/** @type {(styled: Styled) => Node[]} */
export function text(styled) {
  /** @type {HTMLElement[]} */
  const open = [make("span")];
  /** @type {Piece[]} */
  const styles = [];
  /** @param {string} [href] */
  const address = (href) => href && (/^([a-z][\w+.-]*:|\/\/)/i.test(href) ? href : root + href);
  for (const piece of styled) {
    const [inner] = open;
    if (typeof piece === "string") {
      inner.append(piece);
    } else if (piece) {
      open.unshift(
        inner.appendChild(make(TAGS[piece.style], piece.style === "link" ? { href: address(piece.href) } : {})),
      );
      styles.push(piece);
    } else if (open.length > 1) {
      const { style, href } = Object(styles.pop());
      if (style === "image") inner.replaceWith(make("img", { src: address(href), alt: inner.textContent }));
      open.shift();
    }
  }
  return [...open[open.length - 1].childNodes];
}

/** @type {(thrown: Throw) => HTMLElement} */
function faces({ dice, faces, total }) {
  const shown = faces
    .slice(0, MOST_FACES)
    .flatMap(({ sides, value, kept }) => [
      make(kept ? "span" : "s", { class: `face d${sides}` }, sides ? `${value}` : "−0+"[value + 1]),
      " ",
    ]);
  const isEvident = faces.map(({ value }) => value).join("") === `${total}`;
  // Without the notation, faces that something was added to would seem to add up wrongly.
  const notation = /[-+*/]/.test(dice) ? `${dice.replaceAll("*", "×").replaceAll("-", "−")} ` : "";
  return make(
    "span",
    { title: dice },
    notation,
    ...shown,
    faces.length > MOST_FACES ? "… " : "",
    isEvident ? "" : `= ${total} `,
  );
}

/** @type {(events: RunEvent[]) => HTMLElement} */
function thrown(events) {
  const parts = events.map((event) => {
    if (event.kind === "throw") return faces(event);
    if (event.kind !== "roll" || !event.modifier) return "";
    return `${event.modifier > 0 ? "+" : "−"} ${Math.abs(event.modifier)} = ${event.total} `;
  });
  return make("span", { class: "thrown" }, ...parts.filter(Boolean));
}

/** @type {(event: RunEvent) => RunEvent[]} */
const within = (event) => [event, ...Transcript.working(event).flatMap(within)];

/**
 * All that was thrown while an event was worked out. Empty if nothing was.
 * @type {(event: RunEvent) => HTMLElement}
 */
export const dice = (event) => thrown(within(event));

/**
 * An event's own line, then the rolls inside its words, then where it led.
 * @type {(event: RunEvent, program: Program, depth: number, isNested?: boolean) => HTMLElement[]}
 */
function trail(event, program, depth, isNested) {
  const [told] = Transcript.lines([Object({ ...event, working: [], then: [] })], program);
  const line = make("div", { class: isNested ? "line nested" : "line", style: depth > 0 && `--depth:${depth}` });
  const own = thrown(Transcript.working(event));
  if (own.firstChild) line.append(own);
  const words = make("span");
  if (depth && event.kind === "row") words.append(make("small", {}, Values.table(event.row.table, program).title), " ");
  if (told?.label) words.append(make("small", {}, told.label), " ");
  if (told) words.append(make("span", { class: "said" }, ...text(told.text)));
  else if ("sum" in event && event.sum && own.firstChild) words.append(make("small", {}, event.sum));
  const isShown = told || own.firstChild;
  const below = isShown ? depth + 1 : depth;
  line.append(words, "\n");
  return [
    ...(isShown ? [line] : []),
    ...Transcript.working(event).flatMap((inner) => trail(inner, program, below, true)),
    ...("then" in event ? event.then : []).flatMap((next) => trail(next, program, below)),
  ];
}

/**
 * A run's results, each with its dice, and under each the rolls that it led to.
 * @type {(events: RunEvent[], program: Program) => HTMLElement}
 */
export function lines(events, program) {
  const each = events.flatMap((event) => {
    if (event.kind !== "throw") return trail(event, program, 0);
    const fallen = faces(event);
    fallen.lastChild?.remove();
    const note = event.dice.includes("/") ? make("small", {}, ` ${WORDS.rounded_down}`) : "";
    const total = make("span", {}, make("b", { class: "said" }, `${event.total}`), note);
    return make("div", { class: "line" }, make("span", { class: "thrown" }, fallen, "= "), total);
  });
  return make("div", { class: "trail", "data-widget": "result" }, ...each);
}

/**
 * The same as plain text, as `rollbook roll` prints it.
 * @type {(events: RunEvent[], program: Program) => string}
 */
export function plain(events, program) {
  /** @type {(words: string, event: RunEvent) => string} */
  const withDice = (words, event) => `${words} [${Transcript.dice(event).join(", ")}]`.replace(/ \[]$/, "");
  if (events[0]?.kind === "throw") return withDice(`${events[0].total}`, events[0]);
  return Transcript.lines(events, program)
    .map((line) =>
      withDice((line.depth ? `${"  ".repeat(line.depth - 1)}→ ` : "") + Transcript.plain(line), line.event),
    )
    .join("\n");
}

/**
 * Why a run stopped, in the reader's words. Anything but a run's own fault is thrown on.
 * @type {(stop: unknown) => string}
 */
export function fault(stop) {
  const name = Object(stop).fault;
  if (!name) throw stop;
  return WORDS[`stopped_${name}`] ?? WORDS.stopped;
}
