// print.html by itself, as a reader opens and prints it.

const assert = require("node:assert/strict");
const test = require("node:test");
const { PHONE, build, open, overflow, violations } = require("./support");

/** The width of the text on each paper, in pixels. */
const MEASURES = { a5: 438, a4: 621, letter: 639 };

for (const javaScriptEnabled of [true, false]) {
  test(`no table passes the margin, scripts ${javaScriptEnabled ? "on" : "off"}`, async (t) => {
    const page = await open(t, `${build(".").url}print.html`, { javaScriptEnabled });
    await page.emulateMedia({ media: "print" });
    for (const [paper, width] of Object.entries(MEASURES)) {
      await page.setViewportSize({ width, height: 650 });
      assert.equal(await overflow(page), 0, paper);
    }
    assert.ok((await page.locator("table").count()) >= 16);
    assert.equal(await page.locator("button, input, select").count(), 0);
  });
}

test("a table with very many columns of ranges fits the smallest paper", async (t) => {
  const line = (cell) => `|${Array.from({ length: 16 }, (_, n) => cell(n)).join("|")}|\n`;
  const table = line((n) => `Wetland${n}`) + line(() => "-") + line(() => "90–100");
  const page = await open(t, `${build({ "a.md": `# A\n\n${table}` }).url}print.html`);
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: MEASURES.a5, height: 650 });
  assert.equal(await overflow(page), 0);
});

test("on a phone it is accessible and does not scroll sideways", async (t) => {
  const page = await open(t, `${build(".").url}print.html`, PHONE);
  assert.equal(await overflow(page), 0);
  assert.deepEqual(await violations(page), []);
});
