const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { find } = require("./find");
const { PHONE, build, host, open, overflow, violations } = require("./support");

const site = build({
  "index.md": "# Welcome\n\nRest brings healing, and healing takes time. More healing costs gold.\n",
  "rules/harm.md":
    "# Harm\n\n## Wounds\n\nA wound bleeds. Write `<img src=x onerror=alert(1)>` & rest.\n\n## Healing\n\nSleep for a night.\n",
  "rules/people.md":
    "# People\n\n## Friends\n\nÉibhe keeps the ferry.\n\n## Omens\n\n| d4 | Omen |\n|---|---|\n| 1 | Red crows |\n| 2-3 | A black comet |\n| 4 | Black crows |\n\n![[weather]]\n\n![[bargain]]\n\n## Moods (d4)\n\n1. Calm\n2. Sullen\n3. Merry\n4. Grim\n",
  "weather.yaml": `title: Weather\ndice: d66\nrows:\n${Array.from({ length: 36 }, (_, at) => `  - ${at === 7 ? "Hailstones" : `Cloud ${at}`}\n`).join("")}layout: grid\n`,
  "bargain.yaml": "title: Strike a bargain\nabout: Haggle with a merchant.\nsteps:\n  - say: You pay ${1d6} coins.\n",
  "ru.md": "# Правила\n\n## Спасброски\n\nПерсонаж идёт в подземелье.\n",
  "ja #1.md": "# ルール\n\n## 休息\n\n安全な場所で休むとヒットポイントが回復する。\n",
  "many.md": `# Many\n\n${Array.from({ length: 25 }, (_, at) => `## Part ${at}\n\nA lantern. ${`filler${at} `.repeat(400)}\n\n`).join("")}`,
});

async function search(t, url = `${site.url}rules/harm.html`, options) {
  const page = await open(t, url, options);
  await page.keyboard.press("/");
  return page;
}

test("keys typed straight after / are kept, and Enter goes to the best result", async (t) => {
  const page = await search(t);
  await page.keyboard.type("ferry");
  await page.locator(".found mark").waitFor();
  assert.equal(await page.locator(".found li span").textContent(), "Éibhe keeps the ferry.");
  await page.keyboard.press("Enter");
  await page.waitForURL(/people\.html#friends$/);
});

test("Enter is kept too while search is still loading", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const server = await host(site, (file) => file === "static/search.js" && held);
  const page = await search(t, `${server.url}rules/harm.html`);
  await page.keyboard.type("ferry\n");
  release();
  await page.waitForURL(/people\.html#friends$/);
});

test("headings come first, and prefixes, case and accents are no obstacle", async (t) => {
  const page = await search(t, `${(await host(site)).url}rules/harm.html`);
  assert.deepEqual(await find(page, "HEAL"), ["rules/harm.html#healing", "index.html"]);
  assert.deepEqual(await find(page, "harm sleep"), ["rules/harm.html#healing"]);
  assert.deepEqual(await find(page, "harm"), ["rules/harm.html"]);
  assert.equal((await find(page, "o"))[0], "rules/people.html#omens");
  assert.deepEqual(await find(page, "eibhe k"), ["rules/people.html#friends"]);
  assert.deepEqual(await page.locator(".found mark").allTextContents(), ["Éibhe", "keeps"]);
});

test("a result leads to its row or procedure, however that was typed", async (t) => {
  const page = await search(t, `${site.url}rules/people.html`);
  const wanted = {
    "black crows": "table.omens.4",
    hailstones: "table.weather.22",
    sullen: "table.moods.2",
    haggle: "run.bargain",
  };
  for (const [query, anchor] of Object.entries(wanted)) {
    assert.deepEqual(await find(page, query), [`rules/people.html#${anchor}`]);
    assert.equal(await page.locator(`[id="${anchor}"]`).count(), 1);
  }
  await page.locator(".found a").click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

test("one typo is forgiven, but only when nothing else matches", async (t) => {
  const page = await search(t);
  for (const typo of ["fery", "ferrry", "frery", "efrry", "keeps fenry"])
    assert.deepEqual(await find(page, typo), ["rules/people.html#friends"], typo);
  assert.deepEqual(await find(page, "gennry"), []);
  assert.deepEqual(await find(page, "merry"), ["rules/people.html#table.moods.3"]);
  assert.deepEqual(await find(page, "constructor"), []);
});

test("a typo is forgiven where the book's words fill several lists", async (t) => {
  const spelt = (number, length) =>
    [...String(number).padStart(length, "0")].map((digit) => "bcdfghjklm"[digit]).join("");
  const filler = [5, 6, 7].flatMap((length) => Array.from({ length: 2500 }, (_, at) => spelt(at, length)));
  const wordy = build({
    "index.md": `# A\n\n${filler.join(" ")}\n\n## Wyvern\n\nIt flies.\n\n## Xebec\n\nIt sails.\n`,
  });
  assert.ok(fs.readdirSync(path.join(wordy.folder, "search")).filter((name) => name.startsWith("length")).length > 2);
  const page = await search(t, `${wordy.url}index.html`);
  const wanted = { wyvrn: "wyvern", wyvvern: "wyvern", xbec: "xebec", xebbec: "xebec" };
  for (const [typo, word] of Object.entries(wanted)) assert.deepEqual(await find(page, typo), [`index.html#${word}`]);
});

test("the words for a typo are loaded ahead only when a query has few results", async (t) => {
  const page = await search(t);
  const countLists = async (query) => {
    await find(page, query);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    return page.locator("script[src*='search/length-']").count();
  };
  assert.deepEqual([await countLists("lantern"), await countLists("ferry")], [0, 1]);
});

test("Russian and Japanese are found", async (t) => {
  const page = await search(t);
  for (const query of ["ПОДЗЕМ", "идет", "подземлье"])
    assert.deepEqual((await find(page, query)).map(decodeURI), ["ru.html#спасброски"]);
  for (const [query, marked] of [
    ["回復", "回復"],
    ["ﾎﾟｲﾝﾄ", "ポイント"],
    ["場", "場"],
  ]) {
    assert.deepEqual(await find(page, query), [`ja%20%231.html#${encodeURI("休息")}`]);
    assert.deepEqual(await page.locator(".found mark").allTextContents(), [marked]);
  }
  assert.deepEqual(await find(page, "復回"), []);
});

test("the browser cuts and folds every letter as the index does", async (t) => {
  // Letters that Unicode added lately are left out, because the two sides may know different editions.
  const blocks = [
    [0xa1, 0x52f],
    [0x591, 0x6ff],
    [0x900, 0x97f],
    [0xe01, 0xe5b],
    [0x1e00, 0x218b],
    [0x3001, 0x30ff],
    [0x4e00, 0x4e20],
    [0xac00, 0xac40],
    [0xfb00, 0xfb4f],
    [0xff01, 0xffdc],
    [0x1d400, 0x1d420],
    [0x20000, 0x20010],
  ];
  const letters = blocks
    .flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, at) => String.fromCodePoint(from + at)))
    .filter((letter) => /\p{Assigned}/u.test(letter));
  const text = `${letters.map((letter, at) => `n${at}${letter}x ${letter}${letters[at + 1] ?? ""}`).join(" ")} ${"long".repeat(20)} ${"é".repeat(50)}`;
  // So that the credits add no word to the index, nor a stemmer any stem.
  const settings = 'language = "und"\n[words]\ncredits = "x"\n';
  const page = await search(t, `${build({ "index.md": `# x\n\n${text}\n`, "book.toml": settings }).url}index.html`);
  await page.locator(".found").waitFor({ state: "attached" });
  const [indexed, folded] = await page.evaluate(async (text) => {
    const Fold = window.rollbookModules["fold.js"]["search/fold.js"];
    const Shards = window.rollbookModules["shards.js"]["search/shards.js"];
    const runs = await Promise.all((await Shards.index()).words.map((_, at) => Shards.words(at)));
    return [runs.flat().map(([word]) => word), [...new Set(Fold.words(text).map((word) => word.text))].sort()];
  }, text);
  assert.ok(indexed.length > letters.length);
  assert.deepEqual(folded, indexed);
  // A line of plain characters takes a shorter way, and one other letter sends it the long way.
  const plain = `${String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at))}a·b–c—d‘e’f“g”h×i−${"j".repeat(50)}`;
  const [short, long] = await page.evaluate(
    (texts) => texts.map(window.rollbookModules["fold.js"]["search/fold.js"].words),
    [plain, `${plain} é`],
  );
  assert.deepEqual(short, long.slice(0, -1));
});

test("markup in the book stays text in an excerpt", async (t) => {
  const page = await search(t);
  await find(page, "onerror");
  assert.match(await page.locator(".found li span").textContent(), /<img src=x onerror=alert\(1\)> & rest/);
});

test("dice and a table's name can be rolled there", async (t) => {
  const page = await search(t);
  const dialog = page.getByRole("dialog");
  await page.getByRole("searchbox").fill("2d1 + 40");
  await dialog.getByRole("button", { name: "Roll 2d1+40" }).click();
  await dialog.getByRole("status").getByText("42").waitFor();
  assert.deepEqual(await find(page, "omens"), ["rules/people.html#omens"]);
  await dialog.getByRole("button", { name: "Roll Omens" }).click();
  await dialog
    .getByRole("status")
    .getByText(/crows|comet/)
    .waitFor();
});

test("a query loads a small part of the index, and more only when asked", async (t) => {
  const page = await open(t, `${site.url}rules/harm.html`);
  const shards = () => page.locator('script[src*="search/text-"]').count();
  assert.equal(await page.locator('script[src*="search"]').count(), 0);
  await page.getByRole("button", { name: "Search" }).click();
  // The empty box loads one, to warm up with.
  await page.locator('script[src*="search/text-"]').waitFor({ state: "attached" });
  await find(page, "ferry");
  assert.equal(await shards(), 2);
  assert.ok(fs.readdirSync(path.join(site.folder, "search")).filter((name) => name.startsWith("text-")).length > 2);
  assert.equal((await find(page, "lantern")).length, 10);
  for (const count of [20, 25]) {
    await page.getByRole("button", { name: "More results" }).click();
    await page
      .locator(".found li")
      .nth(count - 1)
      .waitFor();
  }
  assert.equal(new Set(await page.locator(".found li b").allTextContents()).size, 25);
  assert.equal(await page.getByRole("button", { name: "More results" }).count(), 0);
});

test("a lost connection is not mistaken for finding nothing", async (t) => {
  const server = await host(site);
  const page = await search(t, `${server.url}rules/harm.html`);
  await find(page, "ferry");
  await server.stop();
  assert.deepEqual(await find(page, "lantern"), []);
  assert.equal(await page.locator(".search .note").textContent(), await page.evaluate("WORDS.not_loaded"));
});

for (const colorScheme of ["light", "dark"]) {
  test(`the dialog suits a phone, the keyboard and axe, ${colorScheme}`, async (t) => {
    const page = await open(t, `${site.url}rules/harm.html`, { ...PHONE, colorScheme });
    await page.getByRole("button", { name: "Search" }).click();
    await find(page, "w");
    await page.getByRole("button", { name: "Roll Weather" }).click();
    await page.locator(".found [role=status]:not(:empty)").waitFor();
    assert.deepEqual(await violations(page), []);
    assert.equal(await overflow(page), 0);
    await page.getByRole("searchbox").focus();
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.locator(".found li:first-child > a:focus").count(), 1);
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Escape");
    assert.equal(await page.locator("dialog[open]").count(), 0);
    assert.equal(await page.locator(".find:focus").count(), 1);
  });
}
