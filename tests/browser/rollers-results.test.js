// What a roll means: real dice, columns and misses, No repeats, and what a link or a second tab may change.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { build, host, open, rollbook, save, saved } = require("./support");
const { BOOK, Table } = require("./tables");

const chained = (text, then) => `\n    text: ${text}\n    then: ${then}\n`;
const site = build({
  ...BOOK,
  "content/hoard.yaml": 'dice: d100\nrows:\n  1-69: Dust\n  70-79: "${1d20} pearls"\n  80-100: Gold\n',
  "content/twins.yaml": "dice: 2d100\nrows:\n  2-100: Low\n  101-200: High\n",
  "content/fate.yaml": "dice: 4dF\nrows:\n  -4-0: Poor\n  1-4: Good\n",
  "content/signs.yaml": 'dice: d66\nrows:\n  11-66: "${1d20} signs"\n',
  "content/foes.yaml": "title: Foes\ndice: 2d2\nrows: [Rat, Bat, Cat]\n",
  "content/door.yaml": `dice: d2\nrows:\n  1: Nothing\n  2:${chained("A foe", "foes")}`,
  "content/pair.yaml": 'dice: d2\nrows:\n  1-2: "${foes} and ${foes}"\n',
  "content/ladder.yaml": "title: Ladder\ndice: d2\nmodifier: 0-2\nrows:\n  1-2: Low\n  3-4: High\n",
  "content/deep.md": `# Deep

${["hoard", "twins", "fate", "signs", "foes", "door", "pair", "ladder"].map((id) => `![[${id}]]`).join("\n\n")}

## Rooms

| d3 | Hall | Crypt | Lair |
|---|---|---|---|
| 1 | X | | X |
| 2 | | | X |
| 3 | | | |
`,
});
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const deep = (t, query = "") => open(t, `${site.url}deep.html${query}`);
const logged = async (page) => ((await saved(page, "log")) ?? []).map(({ text }) => text);
const shown = async (table) => (await table.status.textContent()).trim();
const chances = (table) => table.figure.locator(".chance").allTextContents();

async function copyLink(table) {
  await table.openOptions();
  await table.figure.getByRole("button", { name: "Copy link" }).click();
  await table.figure.getByText("Copied.").waitFor();
  return table.figure.evaluate(() => navigator.clipboard.readText());
}

test("real dice are read as they lie on the table", async (t) => {
  const page = await deep(t);
  const cases = [
    ["hoard", "00 5", "Dust [d100: 5]"],
    ["hoard", "00 0", "Gold [d100: 100]"],
    ["hoard", "00", "Gold [d100: 100]"],
    ["hoard", "80, 0", "Gold [d100: 80]"],
    ["hoard", "70 5 3", "3 pearls [d100: 75, d20: 3]"],
    ["hoard", "70 0 5", "5 pearls [d100: 70, d20: 5]"],
    ["hoard", "70 12", "12 pearls [d100: 70, d20: 12]"],
    ["twins", "70 5", "Low [2d100: 70 5]"],
    ["twins", "70 5 30 1", "High [2d100: 75 31]"],
    ["signs", "35 12", "12 signs [d66: 3 5, d20: 12]"],
    ["fate", "+ − 0 +", "Good [4dF: 1 -1 0 1]"],
  ];
  for (const [id, typed, text] of cases) {
    await new Table(page, id).enter(typed);
    assert.equal((await logged(page)).at(-1), text, typed);
    await page.keyboard.press("Escape");
  }
  await new Table(page, "hoard").enter("70 5");
  assert.match((await logged(page)).at(-1), /\[d100: 75, d20: \d+]$/);
});

test("a face that is left over is named, and nothing is rolled or lost", async (t) => {
  const page = await deep(t);
  for (const [id, typed, left] of [
    ["hoard", "7 5", "5"],
    ["foes", "1 2 2 1", "2 1"],
  ]) {
    const table = new Table(page, id);
    await table.enter(typed);
    assert.match(await shown(table), new RegExp(`^No die is left for ${left}\\. `));
    assert.deepEqual(await table.lit(), []);
    assert.equal(await table.figure.getByLabel("Real dice").inputValue(), typed);
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(await logged(page), []);
});

test("a link has one face for each die, so an old one is not read as a pair", async (t) => {
  const page = await open(t, `${(await host(site)).url}deep.html?roll=hoard&seed=1&v=1&dice=70,5`, CLIPBOARD);
  const hoard = new Table(page, "hoard");
  assert.deepEqual(await hoard.said(), ["5 pearls"]);
  await hoard.enter("70 5");
  const [result, link] = [await shown(hoard), await copyLink(hoard)];
  assert.equal(new URL(link).searchParams.get("dice"), "75");
  await page.goto(link);
  assert.equal(await shown(hoard), result);
});

test("a row names its columns and skips the blank ones, and the log says what the terminal does", async (t) => {
  const page = await deep(t);
  const rooms = new Table(page, "deep/rooms");
  const check = async (faces, words, ...flags) => {
    await rooms.enter(faces);
    assert.equal(await shown(rooms), words);
    const printed = rollbook("roll", "rooms", "--book", site.source, "--dice", faces, ...flags);
    assert.equal((await logged(page)).at(-1), printed.trim().replaceAll("  [", " ["));
  };
  await check("1", "1 Hall X · Lair X");
  await check("2", "2 Lair X");
  await check("3", "3 —");
  await rooms.check("Each column by itself");
  await check("1,2,2", "1 Hall X\n2 Crypt —\n2 Lair X", "--each-column");
});

test("a miss shows its dice", async (t) => {
  const page = await deep(t, "?roll=ladder&seed=1&v=1&dice=2&modifier=9");
  assert.equal(await shown(new Table(page, "ladder")), "2 + 9 = 11 No row has that result.");
  await page.goto(`${site.url}rules/wilds.html`);
  const toll = new Table(page, "rules/wilds/toll");
  await toll.figure.getByRole("spinbutton").evaluate((input) => (input.removeAttribute("max"), (input.value = 20)));
  await toll.enter("4");
  assert.equal(await shown(toll), "4 + 20 = 24 No row has that result.");
});

test("the odds pass over the rows that have come up", async (t) => {
  const foes = new Table(await deep(t), "foes");
  await foes.check("Show the odds");
  await foes.check("No repeats");
  assert.deepEqual(await chances(foes), ["25%", "50%", "25%"]);
  for (const [faces, left] of [
    ["1 1", ["—", "66.7%", "33.3%"]],
    ["1 2", ["—", "—", "100%"]],
    ["2 2", ["—", "—", "—"]],
  ]) {
    await foes.enter(faces);
    assert.deepEqual(await chances(foes), left);
  }
  await foes.openOptions();
  await foes.figure.getByRole("button", { name: "Reset" }).click();
  assert.deepEqual(await chances(foes), ["25%", "50%", "25%"]);
});

test("No repeats holds for nested and chained rolls, whose links show the same to anyone", async (t) => {
  const page = await open(t, `${(await host(site)).url}deep.html`, CLIPBOARD);
  const [foes, door, pair] = ["foes", "door", "pair"].map((id) => new Table(page, id));
  await foes.check("No repeats");
  await foes.enter("1 2");
  await pair.roll();
  assert.match((await pair.said())[0], /^(Rat and Cat|Cat and Rat)$/);
  assert.equal(await foes.figure.locator("tr.drawn").count(), 3);
  const result = await shown(pair);
  assert.equal(await shown(new Table(await open(t, await copyLink(pair)), "pair")), result);

  await door.enter("2");
  assert.equal(await shown(door), "Foes Every result has come up. Reset it in the options.");
});

test("No repeats on one table leaves the odds of a table that leads to it as they are", async (t) => {
  const page = await open(t, `${site.url}index.html`);
  const counts = {};
  // Each roll takes the next seed, so the counts are the same every time.
  await page.evaluate(() => {
    let seed = 0;
    crypto.getRandomValues = () => [seed++];
  });
  for (let count = 0; count < 200; count++) {
    await save(page, "drawn", { foes: ["2", "3"] });
    const text = await page.evaluate('Rules.roll("door").then(({ text }) => text.replace(/ \\[.*/g, ""))');
    counts[text] = (counts[text] ?? 0) + 1;
  }
  assert.deepEqual(Object.keys(counts).sort(), ["A foe\n→ Cat", "Nothing"]);
  // Throwing the whole chain again would give 160.
  assert.ok(Math.abs(counts.Nothing - 100) < 25, `${counts.Nothing} of 200`);
});

test("a tab that was already open follows No repeats, from a file and from a sub-path", async (t) => {
  for (const base of [site.url, (await host(site)).url]) {
    const first = await open(t, `${base}deep.html`);
    const second = await first.context().newPage();
    await second.goto(`${base}deep.html`);
    const [here, there] = [first, second].map((page) => new Table(page, "foes"));
    await here.check("No repeats");
    await here.enter("1 1");
    await here.enter("1 2");
    await there.figure.locator("tr.drawn").nth(1).waitFor();
    await there.roll();
    assert.deepEqual(await there.said(), ["Cat"]);
    await here.figure.locator("tr.drawn").nth(2).waitFor();

    await there.openOptions();
    await there.figure.getByLabel("No repeats").uncheck();
    await here.figure.locator("tr.drawn").first().waitFor({ state: "detached" });
    assert.equal(await here.figure.getByLabel("No repeats").isChecked(), false);
  }
});

test("a shared link leaves the controls of the next roll alone", async (t) => {
  const page = await open(t, `${site.url}index.html`);
  const follow = async (name, query, said) => {
    await page.goto(`${site.url}rules/wilds.html?roll=rules/wilds/${name}&seed=1&v=1&${query}`);
    const table = new Table(page, `rules/wilds/${name}`);
    assert.deepEqual(await table.said(), said);
    return table;
  };
  await (await follow("weather", "column=1&dice=3", ["Snow"])).enter("3");
  await (await follow("toll", "modifier=3&dice=5", ["Your horse"])).enter("5");
  await (await follow("inns", "apart=1&dice=1,4", ["The Bell", "Dara"])).enter("2");
  assert.deepEqual(await logged(page), ["Sun [d6: 3]", "A coin [d6: 5]", "Name: The Oar · Host: Bran [d4: 2]"]);
});
