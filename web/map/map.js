// A marker that walks a hex map, and the reader's marks on its hexes.

import * as Controls from "../form/controls.js";
import { button, phrase } from "../form/controls.js";
import * as Form from "../form/form.js";
import * as State from "../form/state.js";
import { all, make } from "../page/dom.js";
import * as Values from "../rules/values.js";
import { program } from "../widgets/book.js";
import { widgets } from "../widgets/mount.js";

/** @import { Control } from "../form/types.js" */
/** @import { Hex, Procedure } from "../generated.js" */
/** @import { Styled } from "../rules/text.js" */
/** @import { AnswerTexts } from "../rules/types.js" */

// As in src/write/site/map.rs.
const [RADIUS, HALF_HEIGHT] = [30, 26];
/**
 * Clockwise from north.
 * @type {[word: string, key: string, columnsAcross: number, halfHexesDown: number][]}
 */
const WAYS = [
  ["north", "KeyW", 0, -2],
  ["north_east", "KeyE", 1, -1],
  ["south_east", "KeyD", 1, 1],
  ["south", "KeyS", 0, 2],
  ["south_west", "KeyA", -1, 1],
  ["north_west", "KeyQ", -1, -1],
];

/**
 * Left and right keep to the line, which zigzags, so the four arrows reach every hex.
 * @type {(key: string, hex: Hex) => number | undefined}
 */
const arrowWay = (key, { column }) =>
  ({ ArrowUp: 0, ArrowDown: 3, ArrowRight: column % 2 ? 1 : 2, ArrowLeft: column % 2 ? 5 : 4 })[key];

/** @type {(figure: HTMLElement, procedure: Procedure) => void} */
function mount(figure, procedure) {
  const { id } = procedure;
  const { rows } = Values.table(id, program);
  const hexes = rows.flatMap(({ hex }) => hex ?? []);
  const spots = hexes.map(({ column, line }) => [column, line * 2 + (column % 2)]);
  const bySpot = new Map(spots.map((spot, index) => [`${spot}`, index]));
  const [chart] = all(".chart", figure);
  /** @type {SVGSVGElement} */
  const svg = Object(chart.querySelector("svg"));
  const frame = svg.viewBox.baseVal;
  let [here, chosen] = [-1, -1];
  // A shared link shows where someone else stood, and no move starts from there.
  let canMove = true;

  /** @param {number} index */
  const middle = (index) => [spots[index][0] * RADIUS * 1.5, spots[index][1] * HALF_HEIGHT];
  /** @param {number} index */
  const described = (index) => Values.plain(Values.line({ table: id, index }, program));
  /** @param {number} way */
  const neighbour = (way) =>
    canMove ? bySpot.get(`${[spots[here][0] + WAYS[way][2], spots[here][1] + WAYS[way][3]]}`) : undefined;
  /** @type {(node: HTMLElement, index: number) => HTMLElement} */
  const place = (node, index) => {
    const [x, y] = middle(index);
    node.style.left = `${((x - frame.x) / frame.width) * 100}%`;
    node.style.top = `${((y - frame.y) / frame.height) * 100}%`;
    return node;
  };
  /** @param {number} way */
  const move = (way) => {
    const index = neighbour(way);
    editor.classList.remove("open");
    if (index !== undefined) form.press(phrase(WORDS.move, `${rows[index].name}`), { hex: rows[index].id });
  };

  const marker = button("hex marker", "", () => tap(here));
  const ways = WAYS.map((_, way) => button("hex way", "", () => move(way)));
  const outline = make("span", { class: "hex chosen" });
  const flags = make("div");
  chart.append(flags, outline, marker, ...ways);
  chart.style.setProperty("--hex", `${((RADIUS * 2) / frame.width) * 100}%`);

  const where = make("p", { class: "where", "aria-live": "polite" });
  const hexChoice = Controls.choice(WORDS.hex, (row) => choose(rows.findIndex(({ id }) => id === row)));
  const markBox = Controls.text(WORDS.mark, (words) => {
    store.save(null, State.edited(store.state, `${id}.marks`, [[`${id}.marks.${rows[chosen].id}`, words]]));
  });
  const about = make("span", { class: "working" });
  const marked = make("ul", { class: "marks", "aria-label": WORDS.marks });
  /** @type {(kind: string, label: string, note: Node | string, control: Control) => HTMLElement} */
  const field = (kind, label, note, control) =>
    make(
      "div",
      { class: `field ${kind}` },
      make("div", { class: "heading" }, make("span", { class: "label" }, label), note),
      control.node,
    );
  const editor = make(
    "div",
    { class: "sheet marking" },
    field("short", WORDS.hex, "", hexChoice),
    field("long", WORDS.mark, about, markBox),
  );

  /** @type {(state: AnswerTexts) => Styled[]} */
  const marks = (state) => Object(State.input(`${id}.marks`, state).value).items;

  /** @param {number} index */
  function choose(index) {
    chosen = index;
    place(outline, index).hidden = index === here;
    hexChoice.show({ table: id, index }, { table: id });
    markBox.show(marks(store.state)[index], {});
    about.textContent = described(index);
  }

  /** @param {number} index */
  function tap(index) {
    choose(index);
    editor.classList.add("open");
  }

  function draw() {
    const { state } = store;
    const { index } = Object(State.input(`${id}.position`, state).value);
    const hasMoved = index !== here;
    const focused = ways.find((way) => way === document.activeElement);
    [here, canMove] = [index, !store.copy];
    const noted = marks(state).map(Values.plain);
    /** @param {number} index */
    const told = (index) => described(index) + (noted[index] && ` (${noted[index]})`);
    place(marker, here).ariaLabel = phrase(WORDS.you_are_at, told(here));
    if (where.textContent !== marker.ariaLabel) where.textContent = marker.ariaLabel;
    ways.forEach((node, way) => {
      const index = neighbour(way);
      node.hidden = index === undefined;
      if (index !== undefined)
        node.title = place(node, index).ariaLabel = phrase(WORDS[`move_${WAYS[way][0]}`], told(index));
    });
    if (focused?.hidden) marker.focus();
    const flagged = [...noted.keys()].filter((index) => noted[index].trim());
    flags.replaceChildren(...flagged.map((index) => place(make("span", { class: "hex flag" }), index)));
    marked.replaceChildren(
      ...flagged.map((index) => make("li", {}, make("b", {}, `${rows[index].name} `), noted[index])),
    );
    choose(hasMoved ? here : chosen);
    if (hasMoved) requestAnimationFrame(centre);
  }

  // On a small screen the map scrolls inside its frame.
  function centre() {
    /** @type {HTMLElement} */
    const box = Object(chart.parentElement);
    box.scrollTo(marker.offsetLeft - box.clientWidth / 2, marker.offsetTop - box.clientHeight / 2);
  }

  chart.onkeydown = (event) => {
    const way = arrowWay(event.key, hexes[here]) ?? WAYS.findIndex(([, code]) => code === event.code);
    if (way < 0 || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    move(way);
    if (chart.contains(document.activeElement)) marker.scrollIntoView({ block: "nearest" });
  };
  svg.onclick = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM()?.inverse());
    const gaps = hexes.map((_, index) => Math.hypot(middle(index)[0] - x, middle(index)[1] - y));
    const nearest = Math.min(...gaps);
    if (nearest < RADIUS) tap(gaps.indexOf(nearest));
  };

  const form = Form.create(procedure, { given: "hex", drawn: draw, home: marker });
  const { store } = form;
  form.node.addEventListener("focusin", () => editor.classList.remove("open"));
  const hint = make("p", { class: "keys" }, WORDS.map_keys);
  const zoom = button(
    "tool zoom",
    WORDS.whole_map,
    () => {
      zoom.ariaPressed = `${figure.classList.toggle("whole")}`;
      centre();
    },
    WORDS.whole_map,
  );
  zoom.ariaPressed = "false";
  chart.parentElement?.after(make("div", { class: "bearings" }, where, zoom), form.node, editor, marked);
  form.draw();
  Form.install(figure, id, hint);
}

widgets.map = (figure) => {
  const procedure = program.procedures.get(`${figure.dataset.map}`);
  if (procedure) mount(figure, procedure);
};
