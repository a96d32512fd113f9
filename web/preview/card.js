// Previews the section, row or term that a link leads to, while the link has the pointer or the focus.

import { checksum } from "../page/checksum.js";
import { all, make } from "../page/dom.js";
import { root } from "../page/load.js";
import * as Shards from "../search/shards.js";

/** @import { Passage } from "../generated.js" */

// In milliseconds. The second gives the pointer time to cross over to the card.
const [WAIT, LINGER] = [250, 200];
// In characters.
const LENGTH = 420;
const MOST_LINES = 7;
// In pixels.
const GAP = 8;

const site = new URL(root || ".", location.href).pathname;
const card = make("div", { "data-widget": "preview", id: "site.preview", role: "tooltip" });
/** @type {HTMLAnchorElement | undefined} */
let current;
let leaving = 0;

/** @type {(path: string, anchor: string) => Promise<Passage | undefined>} */
async function passageAt(path, anchor) {
  const shard = checksum(new TextEncoder().encode(`${path}#${anchor}`)) % (await Shards.index()).texts;
  return (await Shards.text(shard)).find((passage) => passage.path === path && passage.anchor === anchor);
}

/** @type {(title: string, within: string, lines: string[]) => HTMLElement[]} */
function contents(title, within, lines) {
  const parts = [make("p", {}, make("b", {}, title), " ", make("small", {}, within === title ? "" : within))];
  let room = LENGTH;
  for (const [at, line] of lines.entries()) {
    const isCut = line.length > room;
    const isLast = isCut || (at + 1 < lines.length && (at + 1 === MOST_LINES || room - line.length < 40));
    const kept = isCut ? line.slice(0, room).replace(/( \S{0,20}|[\ud800-\udbff])$/, "") : line;
    parts.push(make("p", {}, isLast ? `${kept} …` : kept));
    if (isLast) break;
    room -= line.length;
  }
  return parts;
}

/** @param {HTMLAnchorElement} link */
async function describe(link) {
  const [path, anchor] = [link.pathname.slice(site.length), link.hash.slice(1)].map(decodeURIComponent);
  // A row's anchor is its table's, a dot and the row's id.
  const [, table, row] = /^(table\.[^.]*)\.(.+)/.exec(anchor) ?? [];
  const passage =
    (await passageAt(path, table ?? anchor)) ??
    (await passageAt(path, "").then((top) => (top?.heading === anchor ? top : undefined)));
  if (!passage) return [];
  const term = passage.terms?.find(([id]) => id === link.id);
  if (term) return contents(term[1], passage.page, [term[2]]);
  const lines = Shards.lines(passage);
  const line = row && lines.find((line) => line.row === row);
  if (!line)
    return contents(
      passage.title,
      passage.page,
      lines.map(({ text }) => text),
    );
  const [head, cells] = [lines[0], line].map(({ text }) => text.split(" · "));
  const isLabelled = !lines[0].row && head.length === cells.length && cells.length > 2;
  return contents(
    passage.title,
    passage.page,
    isLabelled ? cells.map((cell, at) => `${head[at]}: ${cell}`) : [line.text],
  );
}

function place() {
  if (!current || !card.isConnected) return;
  const { top, bottom } = current.getBoundingClientRect();
  const left = Math.min(
    current.getClientRects()[0]?.left ?? 0,
    document.documentElement.clientWidth - card.offsetWidth - GAP,
  );
  const isBelow = bottom + card.offsetHeight + 2 * GAP < innerHeight || top < innerHeight - bottom;
  card.style.left = `${Math.max(GAP, left)}px`;
  card.style.top = `${isBelow ? bottom + GAP : top - GAP - card.offsetHeight}px`;
}

function hide() {
  clearTimeout(leaving);
  current?.removeAttribute("aria-describedby");
  current = undefined;
  card.remove();
}

function linger() {
  clearTimeout(leaving);
  leaving = setTimeout(() => card.matches(":hover") || current?.matches(":hover, :focus-visible") || hide(), LINGER);
}

/** @param {HTMLAnchorElement} link */
export async function show(link) {
  const isWanted = () => link.matches(":hover, :focus-visible");
  if (link === current || !isWanted() || !link.pathname.startsWith(site)) return;
  hide();
  current = link;
  await new Promise((resolve) => setTimeout(resolve, WAIT));
  // The link works without its preview, so a shard that does not load is no news.
  const parts = link === current && isWanted() ? await describe(link).catch(() => []) : [];
  if (link !== current) return;
  if (!parts.length || !isWanted()) return hide();
  card.replaceChildren(...parts);
  all("main")[0].append(card);
  link.setAttribute("aria-describedby", card.id);
  place();
}

addEventListener("pointerout", linger);
addEventListener("focusout", linger);
addEventListener("scroll", place, { capture: true, passive: true });
addEventListener("keydown", (event) => event.key === "Escape" && hide());
addEventListener("click", ({ target }) => (target instanceof Node && card.contains(target)) || hide());
