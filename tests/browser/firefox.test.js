// A short game in Firefox, and what Firefox does differently: storage on disk, and margins on paper.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const EVERYTHING = require("./everything");
const { openFirefox } = require("./firefox");
const { build, host, open, rollbook, saved } = require("./support");

const site = build(EVERYTHING);
const OMENS = '[data-table="omens"]';
const NIGHT = '[data-procedure="night"]';

const press = (page, selector) => page.locator(selector).click();
const textOf = async (page, selector) => (await page.waitForSelector(selector)).evaluate((node) => node.textContent);
const count = (page, selector) => page.$$eval(selector, (nodes) => nodes.length);

const readPdf = (input, ...flags) => execFileSync("pdftotext", [...flags, "-", "-"], { input, encoding: "utf8" });

/** The least room, in millimetres, between any word of a PDF and the edge of its page. */
function leastMargin(pdf) {
  const gaps = readPdf(pdf, "-bbox")
    .split("<page ")
    .slice(1)
    .flatMap((page) => {
      const [width, height] = page.match(/[\d.]+/g).map(Number);
      const words = [...page.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)"/g)];
      return words.map(([, left, top, right, bottom]) => Math.min(left, top, width - right, height - bottom));
    });
  assert.ok(gaps.length > 1000);
  return (Math.min(...gaps) / 72) * 25.4;
}

test("Firefox", async (t) => {
  const page = await openFirefox(t);

  await t.test("rolls a table, dice, a form and a map from disk", async () => {
    await page.goto(`${site.url}index.html`);
    await press(page, `${NIGHT} .press`);
    assert.match(await textOf(page, `${NIGHT} [role=status]`), /Night 1, with \d+ stars/);
    await press(page, '[aria-label^="Move south to"]');
    assert.match(await textOf(page, ".where"), /A2/);
    await press(page, `${OMENS} .roll`);
    const said = await textOf(page, `${OMENS} .said`);
    assert.ok((await textOf(page, `${OMENS} .lit`)).includes(said.replace(/^\d+ /, "")), said);
    await press(page, "button.dice");
    assert.match(await textOf(page, ".bubble .said"), /^([2-9]|1[0-2])$/);
    await page.reload();
    assert.match(await textOf(page, `${NIGHT} summary`), /Count 1/);
  });

  await t.test("gives a seed the result that the terminal does", async () => {
    for (const seed of ["1", "7", "18446744073709551615"]) {
      await page.goto(`${site.url}index.html?roll=omens&seed=${seed}&v=1`);
      const json = rollbook("roll", "omens", "--book", site.source, "--seed", seed, "--format", "json");
      const [{ text }] = JSON.parse(json).results;
      assert.equal(await textOf(page, `${OMENS} .said`), text);
    }
  });

  await t.test("searches from disk", async () => {
    await page.goto(`${site.url}index.html`);
    await press(page, ".find");
    await page.locator("input[type=search]").fill("mends");
    assert.match(await textOf(page, 'dialog a[href^="rest.html"]'), /Rest/);
  });

  await t.test("says on the screen that each file has its own storage, and the ways round it work", async () => {
    await page.goto(`${site.url}index.html`);
    await press(page, `${NIGHT} .pin`);
    await page.goto(`${site.url}screen.html`);
    assert.equal(await saved(page, "pins"), null);
    assert.match(await textOf(page, "[role=note]"), /saves each page apart.*Add tables by name.*web address/);
    await page.type(".picker input", "Omens");
    await press(page, ".picker li button");
    await page.reload();
    await page.waitForSelector(OMENS);

    const { url } = await host(site);
    await page.goto(`${url}index.html`);
    await press(page, `${NIGHT} .pin`);
    await page.goto(`${url}screen.html`);
    await page.waitForSelector(NIGHT);
    assert.equal(await count(page, "[role=note]"), 0);
  });

  await t.test(
    "prints print.html with margins and no blank page, whether or not the book names its paper",
    async () => {
      const text = `# Vale\n\n${"The road goes on, and the rain with it. ".repeat(400)}`;
      for (const settings of ["", '[print]\npaper = "a5"\n']) {
        await page.goto(`${build({ "book.toml": settings, "content/index.md": text }).url}print.html`);
        const pdf = await page.pdf();
        assert.doesNotMatch(readPdf(pdf), /\f\s*\f/, "a page is blank");
        const margin = leastMargin(pdf);
        assert.ok(margin > 10, `${margin} mm with ${settings}`);
      }
    },
  );
});

test("Firefox with site data blocked gives a notice, and play goes on", async (t) => {
  const page = await openFirefox(t, { "network.cookie.cookieBehavior": 2 });
  await page.goto(`${(await host(site)).url}index.html`);
  await press(page, `${NIGHT} .press`);
  await press(page, `${NIGHT} .press`);
  assert.match(await textOf(page, `${NIGHT} [role=status]`), /Night 2,/);
  assert.match(await textOf(page, "[role=alert]"), /storage is full or turned off/);
});

test("Chromium shares storage among files, so its screen has no such note", async (t) => {
  const page = await open(t, `${site.url}screen.html`);
  assert.equal(await count(page, "[role=note]"), 0);
});
