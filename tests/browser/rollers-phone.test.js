// Results and dice on a small phone: nothing is cut off, and what was rolled is in view.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PHONE, build, open, overflow } = require("./support");
const { Table } = require("./tables");

const phone = (width) => ({ ...PHONE, viewport: { width, height: 740 }, reducedMotion: "reduce" });

/**
 * Rolls a table by seed after seed until each row has come up, and gives the results that are not wholly in sight,
 * with how many rows there are and how many were seen. It runs in the page.
 */
async function rollEveryRow(figure) {
  let seed = 0;
  crypto.getRandomValues = () => [seed++];
  const isCut = (part, box) => {
    const range = document.createRange();
    range.selectNodeContents(part);
    const [inner, outer] = [range, box].map((each) => each.getBoundingClientRect());
    const isTooTall = !box.matches(".card") && (inner.top < outer.top - 3 || inner.bottom > outer.bottom + 3);
    return inner.left < Math.max(outer.left, 0) - 1 || inner.right > Math.min(outer.right, innerWidth) + 1 || isTooTall;
  };
  const rows = window.Rules.program.tables.get(figure.dataset.table).rows.length;
  const [seen, cut] = [new Set(), new Set()];
  figure.scrollIntoView();
  while (seen.size < rows && seed < 5000) {
    localStorage.clear();
    await figure.querySelector(".roll").onclick();
    const lit = figure.querySelector(".lit").closest("[data-row]");
    seen.add(lit.dataset.row);
    const status = figure.querySelector("[role=status]");
    const gist = figure.querySelector(".gist:not([hidden])");
    const words = status.querySelector(".said");
    if (!words || isCut(status, status.closest(".card, .result"))) cut.add(status.textContent || lit.textContent);
    if (gist && gist.scrollWidth > gist.clientWidth) cut.add(gist.textContent);
    if (lit.matches("td") && isCut(lit, lit.closest(".scroll"))) cut.add(`the cell ${lit.textContent}`);
  }
  return { rows, seen: seen.size, cut: [...cut] };
}

test("every result of the repository's book is whole at 360 and 390 pixels", async (t) => {
  const site = build(".");
  const pages = site.pages.filter((name) => /data-rolls/.test(fs.readFileSync(path.join(site.folder, name), "utf8")));
  for (const width of [360, 390]) {
    const page = await open(t, `${site.url}index.html`, phone(width));
    let results = 0;
    for (const name of pages) {
      await page.goto(site.url + name);
      for (const figure of await page.locator("figure[data-table]").all()) {
        const { rows, seen, cut } = await figure.evaluate(rollEveryRow);
        assert.deepEqual({ seen, cut }, { seen: rows, cut: [] }, `${name} at ${width}`);
        results += seen;
      }
      assert.equal(await overflow(page), 0);
    }
    assert.ok(results > 400, `${results} results`);
  }
});

const long = Array.from({ length: 6 }, (_, line) => Array.from("abcdef", (end) => `Unpronounceable${line}${end}`));
const site = build({
  "index.md": `# Marsh\n\n![[wide]]\n\n![[tale]]\n\n${"A leech (2d6), an eel [**1d8**]; a pike, 3d4! ".repeat(12)}\n`,
  "wide.yaml": `dice: d66\ngrid: ${JSON.stringify(long)}\n`,
  "tale.yaml": "dice: d2\nrows:\n  1-2: Extraordinarily quarrelsome ferrymen remonstrate\n",
});

test("a wide table scrolls to the lit cell, and the page stays where it is", async (t) => {
  const page = await open(t, `${site.url}index.html`, phone(360));
  const wide = new Table(page, "wide");
  for (const faces of ["16", "21", "34"]) {
    await wide.enter(faces);
    const [cell, box] = await Promise.all([".lit", ".scroll"].map((part) => wide.figure.locator(part).boundingBox()));
    assert.ok(cell.x >= box.x - 1 && cell.x + cell.width <= box.x + box.width + 1, faces);
    assert.deepEqual(await page.evaluate(() => [scrollX, scrollY]), [0, 0]);
  }
});

test("a result that a turn of the phone leaves no room for is cut between words, and opens whole", async (t) => {
  const page = await open(t, `${site.url}index.html`, phone(740));
  const tale = new Table(page, "tale");
  await tale.enter("1");
  assert.equal(await tale.figure.locator(".card").count(), 0);
  await page.setViewportSize({ width: 320, height: 740 });
  const gist = tale.figure.getByRole("button", { name: /^The whole result/ });
  assert.match(await gist.textContent(), /^The whole result 1 +(Extraordinarily )?…$/);
  await gist.click();
  assert.deepEqual(await tale.said(), ["Extraordinarily quarrelsome ferrymen remonstrate"]);
});

test("a die stays on the line of the marks that touch it", async (t) => {
  const page = await open(t, `${site.url}index.html`, phone(360));
  const paragraph = page.locator("p", { hasText: "leech" });
  assert.equal((await paragraph.textContent()).trim(), "A leech (2d6), an eel [1d8]; a pike, 3d4! ".repeat(12).trim());
  const parted = await paragraph.evaluate((paragraph) => {
    const walker = document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT);
    const letters = [];
    for (let node; (node = walker.nextNode());)
      letters.push(...Array.from(node.data, (letter, at) => [letter, node, at]));
    const top = ([, node, at]) => {
      const range = document.createRange();
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      return range.getBoundingClientRect().top;
    };
    const widths = Array.from({ length: 40 }, (_, step) => 200 + step * 3);
    return widths.filter((width) => {
      paragraph.style.width = `${width}px`;
      const touching = letters.slice(1).map((letter, index) => [letters[index], letter]);
      return touching.some(([a, b]) => !/\s/.test(a[0] + b[0]) && top(b) - top(a) > 10);
    });
  });
  assert.deepEqual(parted, []);
  assert.equal(await paragraph.getByRole("button").count(), 36);
});
