// Search while the text of its results is slow to come, or does not come.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { find } = require("./find");
const { build, host, open } = require("./support");

const filler = "filler ".repeat(4000);
const parts = Array.from({ length: 40 }, (_, at) => `## Part ${at}\n\nA lantern. ${filler}\n\n`).join("");
const site = build({
  "index.md": `# Many\n\n## Ferry\n\nIt costs 1d1 coins.\n\n${parts}`,
  "lantern.yaml": "title: Lantern\ndice: d2\nrows: [Flickers, Flickers]\n",
});

/** An open dialog. After `allow(n)`, only n more shards of text come, until `release` or `refuse`. */
async function search(t) {
  const page = await open(t, `${(await host(site)).url}index.html`);
  let [left, refuses] = [Infinity, false];
  const held = [];
  await page.route("**/search/text-*", (route) =>
    left-- > 0 ? route.continue() : refuses ? route.fulfill({ status: 503 }) : held.push(route),
  );
  await page.keyboard.press("/");
  await find(page, "ferry");
  return {
    page,
    box: page.getByRole("searchbox"),
    links: page.locator(".found li > a"),
    note: page.locator(".search .note"),
    allow: (count) => (left = count),
    release: () => ((left = Infinity), held.splice(0).forEach((route) => route.continue())),
    refuse: () => ((refuses = true), held.splice(0).forEach((route) => route.fulfill({ status: 503 }))),
  };
}

const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement);
const ahead = (page) => page.locator(".found [aria-busy=true]").waitFor();

test("the best results show alone, and keep their roll and the focus when the rest come", async (t) => {
  const { page, box, links, note, allow, release } = await search(t);
  allow(3);
  await box.fill("lantern");
  await ahead(page);
  assert.equal(await links.count(), 3);
  assert.equal(await note.isVisible(), false);
  const button = page.getByRole("dialog").getByRole("button", { name: "Roll Lantern" });
  await button.click();
  const rolled = page.locator(".found [role=status]", { hasText: "Flickers" });
  await rolled.waitFor();
  release();
  await links.nth(8).waitFor();
  assert.deepEqual([await rolled.count(), await isFocused(button), await note.isVisible()], [1, true, true]);
});

test("Enter opens a result that shows already, and the best stay if the rest fail", async (t) => {
  for (const fails of [false, true]) {
    const { page, box, links, note, allow, refuse } = await search(t);
    allow(3);
    await box.fill("lantern");
    await ahead(page);
    if (fails) {
      refuse();
      await note.getByText("This did not load").waitFor();
      assert.equal(await links.count(), 3);
    } else {
      const first = await links.first().evaluate((link) => link.href);
      await box.press("Enter");
      await page.waitForURL(first);
    }
  }
});

test("an Enter is dropped if the reader types on, and the focus returns from a result that goes", async (t) => {
  const { page, box, links, allow, release } = await search(t);
  allow(0);
  await box.fill("lanter");
  await box.press("Enter");
  await box.press("n");
  await box.press("ArrowDown");
  release();
  await links.nth(8).waitFor();
  assert.deepEqual([new URL(page.url()).hash, await isFocused(box)], ["", true]);
});

test("the dice that are rolled are those in the box, whether or not any text comes", async (t) => {
  const { page, box, allow } = await search(t);
  await box.fill("2d1+40");
  await page.getByRole("button", { name: "Roll 2d1+40" }).waitFor();
  allow(0);
  await page.route("**/search/words-*", () => {});
  await box.fill("7d1+900");
  await box.press("Enter");
  await page.locator(".found [role=status]").getByText("907").waitFor();
});

test("More results gives the same ten when it is tried again", async (t) => {
  const { page, links, note, allow, release, refuse } = await search(t);
  await find(page, "lantern");
  const [before, count] = [await links.count(), await note.textContent()];
  const more = page.getByRole("button", { name: "More results" });
  allow(0);
  refuse();
  await more.click();
  await note.getByText("This did not load").waitFor();
  release();
  await more.click();
  await links.nth(before).waitFor();
  assert.equal(await note.textContent(), count);
  while (await more.isVisible()) {
    const shown = await links.count();
    await more.click();
    await links.nth(shown).waitFor();
  }
  const addresses = await links.evaluateAll((links) => links.map((link) => link.href));
  assert.equal(new Set(addresses.filter((address) => address.includes("#part-"))).size, 40);
});
