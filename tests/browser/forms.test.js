// Procedures as live forms, used as a reader uses them.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, build, open, overflow, rollbook, saved, violations } = require("./support");

const roamers = build(".");
const small = build({
  "book.toml": 'title = "Small"\ncontent = "."\n',
  "index.md": `# Rules\n\n${["gauge", "peek", "check", "share", "door", "train", "leap", "ford"].map((id) => `![[${id}]]`).join("\n\n")}\n`,
  "gauge.yaml": `title: Gauge
state:
  level: { start: 0 }
steps:
  - ask: bonus = 0
    range: 0-5
  - set: level = level + 1
  - let: total = 1d1000 + bonus + level
`,
  "peek.yaml": "title: Peek\nsteps:\n  - say: The gauge is at ${gauge.level}.\n",
  "check.yaml": `title: Check
steps:
  - ask: bonus = 0
    range: 0-5
  - let: total = 2d6 + bonus
  - success: total >= 8
`,
  "share.yaml": `title: Share
steps:
  - ask: coins = 12
  - ask: people = 3
  - let: portion = floor(coins / people)
`,
  "arts.yaml": `columns: [Art]\nrows:\n${Array.from({ length: 20 }, (_, index) => `  - Art ${index + 1}\n`).join("")}`,
  "train.yaml": "title: Train\nsteps:\n  - { buy: art, from: arts, points: 1 }\n",
  "leap.yaml": `title: Leap
steps:
  - ask: gap = 1d4
  - success: 1d4 >= gap
`,
  "ford.yaml": `title: Ford
steps:
  - { ask: swims = false, setting: false }
  - say: You meet \${beasts} at the ford.
  - success: swims or 1d2 == 1
`,
  "beasts.yaml": `dice: d2
rows:
  1-2:
    text: an otter
    then:
      - ask: fish = 0
`,
  "door.yaml": `title: Door
state:
  opened: { start: 0 }
steps:
  - say: The door is shut.
  - if: opened < 100
    then:
      - ask: force = false
      - if: force
        then:
          - set: opened = opened + 1
`,
});

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const form = (page, id) => page.locator(`[data-procedure="${id}"]`);
const named = (within, name) => within.getByRole("button", { name, exact: typeof name === "string" });
const roll = (figure) => named(figure, /^Roll/).click();
const said = (figure) => figure.getByRole("status").textContent();
const state = (page) => saved(page, "state");
const numbers = (within) =>
  within.getByRole("spinbutton").evaluateAll((boxes) => boxes.map((box) => box.valueAsNumber));
const total = async (figure) => Number((await said(figure)).match(/Total (\d+)/)[1]);

async function copied(figure, tool) {
  await named(figure, new RegExp(`^${tool}:`)).click();
  await figure.getByText("Copied.").waitFor();
  return figure.page().evaluate(() => navigator.clipboard.readText());
}

async function openRoamer(t, options) {
  const page = await open(t, `${roamers.url}characters.html`, { ...CLIPBOARD, ...options });
  await roll(form(page, "roamer"));
  return [page, form(page, "roamer")];
}

test("a Roamer keeps a locked field, rerolls another alone, and comes back from its link", async (t) => {
  const [page, figure] = await openRoamer(t);
  const stats = figure.locator('[data-key="stat"]');
  const [locked, first] = [await numbers(stats), await said(figure)];
  await named(figure, "Lock Stats").click();
  await figure.getByRole("combobox", { name: "Occupation" }).selectOption({ label: "Healer" });
  await figure.getByLabel("Name", { exact: true }).fill("<b>Ash</b> & co");
  await roll(figure);
  assert.deepEqual(await numbers(stats), locked);
  const second = await said(figure);
  assert.match(second, /Occupation: Healer\n[^]*Name: <b>Ash<\/b> & co\n/);
  assert.notEqual(second, first);

  const ages = new Set();
  for (let time = 0; time < 8; time++) {
    await named(figure, "Reroll Age").click();
    const text = await said(figure);
    ages.add(text.match(/Age: \d+/)[0]);
    assert.equal(text.replace(/Age: \d+/, ""), second.replace(/Age: \d+/, ""));
  }
  assert.ok(ages.size > 1);

  const character = await said(figure);
  assert.equal(await said(form(await open(t, await copied(figure, "Copy link")), "roamer")), character);
  await page.reload();
  assert.deepEqual(await numbers(stats), locked);
  assert.equal(await named(figure, "Lock Stats").getAttribute("aria-pressed"), "true");
});

test("a seed gives the Roamer that the command line gives", async (t) => {
  const [, figure] = await openRoamer(t);
  const seed = new URL(await copied(figure, "Copy link")).searchParams.get("seed");
  const [result] = JSON.parse(
    rollbook("roll", "roamer", "--book", roamers.source, "--seed", seed, "--format", "json"),
  ).results;
  const text = await said(figure);
  for (const line of [
    `Age: ${result.values.age}`,
    `Name: ${result.values.name}`,
    `Shape ${result.values.stat.shape},`,
  ]) {
    assert.ok(text.includes(line), `${line} is not in ${text}`);
  }
  assert.match(await copied(figure, "Copy text"), new RegExp(`^Create a Roamer\n[^]*Age: ${result.values.age} `));
});

test("stats swap, and a point buy keeps its budget and gives way to an earlier edit", async (t) => {
  const [, figure] = await openRoamer(t);
  const stat = (name) => figure.getByLabel(`Stats: ${name}`, { exact: true });
  for (const [name, score] of Object.entries({ Might: 12, Shape: 2, Mind: 9, Knowledge: 2 }))
    await stat(name).fill(`${score}`);
  await named(figure, "Swap Might").click();
  await named(figure, "Swap Shape").click();
  assert.match(await said(figure), /Might 2,.*Shape 12,[^]*Hit points: 24/);

  const skills = figure.locator('[data-key="skill"]');
  const boxes = await skills.getByRole("spinbutton").all();
  for (const box of boxes) await box.fill("0");
  for (const box of boxes) await box.fill("9").then(() => box.blur());
  assert.deepEqual((await numbers(skills)).slice(0, 4), [3, 3, 0, 0]);
  await stat("Mind").fill("2");
  assert.equal(
    (await numbers(skills)).reduce((a, b) => a + b),
    4,
  );
  assert.ok(await stat("Mind").evaluate((box) => box === document.activeElement));
});

test("a Roamer prints alone on one index card", async (t) => {
  const [page, figure] = await openRoamer(t);
  await page.evaluate(() => (window.print = () => {}));
  await named(figure, /^Print card/).click();
  assert.match(await page.locator(".index-card").textContent(), /Might[^]*Second item/);
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  assert.deepEqual(pdf.match(/\/MediaBox \[.*?]/g), ["/MediaBox [0 0 360 216]"]);
});

test("a gauge rises once for each press, never on load or edit, and can be edited and reset", async (t) => {
  const page = await open(t, `${small.url}index.html`);
  const [gauge, peek] = [form(page, "gauge"), form(page, "peek")];
  await gauge.getByLabel("Bonus", { exact: true }).fill("1");
  assert.deepEqual([await state(page), await said(gauge)], [null, ""]);
  await roll(gauge);
  await roll(gauge);
  const before = await total(gauge);
  await named(gauge, "Raise Bonus").click();
  assert.equal(await total(gauge), before);
  assert.match(await said(peek), /at 2\./);
  await page.reload();
  assert.deepEqual(await state(page), { "gauge.level": "2" });

  await roll(gauge);
  await peek.locator("summary").click();
  await peek.getByLabel("Level", { exact: true }).fill("7");
  await named(gauge, "Raise Bonus").click();
  assert.match(await said(peek), /at 7\./);
  await gauge.locator("summary").click();
  await named(gauge, /^Reset/).click();
  assert.deepEqual(await state(page), {});
  assert.match(await gauge.locator("summary").textContent(), /Level 0/);
});

test("a link shows its own state and leaves the reader's alone", async (t) => {
  const page = await open(t, `${small.url}index.html`, CLIPBOARD);
  const gauge = form(page, "gauge");
  await roll(gauge);
  await roll(gauge);
  const [result, link] = [await said(gauge), await copied(gauge, "Copy link")];
  await roll(gauge);
  await page.goto(link);
  assert.equal(await said(gauge), result);
  await named(gauge, "Raise Bonus").click();
  assert.match(await gauge.locator("summary").textContent(), /Level 2/);
  await gauge.locator("summary").click();
  await gauge.getByLabel("Level", { exact: true }).fill("8");
  await roll(gauge);
  assert.match(await said(gauge), /Level 9/);
  assert.deepEqual(await state(page), { "gauge.level": "3" });
  await named(gauge, "Back to mine").click();
  await roll(gauge);
  assert.deepEqual(await state(page), { "gauge.level": "4" });
});

test("state lasts as long as the page where storage is refused", async (t) => {
  const page = await open(t, "data:,");
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new Error("refused");
      },
    }),
  );
  await page.goto(`${small.url}index.html`);
  await roll(form(page, "gauge"));
  await roll(form(page, "gauge"));
  assert.match(await said(form(page, "peek")), /at 2\./);
});

test("a check shows its chance as it is typed, before any roll", async (t) => {
  const check = form(await open(t, `${small.url}index.html`), "check");
  assert.match(await check.innerText(), /41\.7% to succeed/);
  await check.getByLabel("Bonus", { exact: true }).fill("2");
  assert.match(await check.innerText(), /72\.2% to succeed/);
  assert.equal(await said(check), "");
  await roll(check);
  assert.match(await said(check), (await total(check)) >= 8 ? /Success/ : /Failure/);
});

test("a check's rolled field is blank until it is rolled or chosen", async (t) => {
  const leap = form(await open(t, `${small.url}index.html`), "leap");
  assert.deepEqual(await numbers(leap), [NaN]);
  assert.match(await leap.innerText(), /62\.5% to succeed/);
  await leap.getByLabel("Gap", { exact: true }).fill("4");
  await roll(leap);
  assert.deepEqual(await numbers(leap), [4]);
  assert.match(await leap.innerText(), /25% to succeed/);
});

test("a long point buy lists what is bought, and offers the rest while points are left", async (t) => {
  const train = form(await open(t, `${small.url}index.html`), "train");
  await roll(train);
  assert.deepEqual([await numbers(train), await train.getByRole("combobox").count()], [[1], 0]);
  await named(train, /^Lower/).click();
  const other = await train.getByRole("option").last().textContent();
  await train.getByRole("combobox").selectOption({ label: other });
  assert.equal(await said(train), `Art: ${other} 1`);
});

test("a calculator has no button, and keeps its fields through a fault", async (t) => {
  const share = form(await open(t, `${small.url}index.html`), "share");
  assert.equal(await named(share, /^(Roll|Apply)/).count(), 0);
  await share.getByLabel("People", { exact: true }).fill("0");
  assert.match(await share.innerText(), /These values give no result/);
  await share.getByLabel("People", { exact: true }).fill("5");
  assert.match(await said(share), /Portion 2/);
});

test("a choice in mid-run appears when it is reached, and is for that run alone", async (t) => {
  const page = await open(t, `${small.url}index.html`);
  const door = form(page, "door");
  assert.equal(await door.getByRole("group", { name: "Force" }).count(), 0);
  await named(door, /^Apply/).click();
  await named(door, "Answer: Yes").click();
  await named(door, /^Apply/).click();
  assert.equal(await door.getByRole("group", { name: "Force" }).count(), 1);
  assert.deepEqual(await state(page), { "door.opened": "1" });
});

test("a question from a row inside a sentence comes with its row, and a link stops there too", async (t) => {
  const ford = form(await open(t, `${small.url}index.html`, CLIPBOARD), "ford");
  assert.doesNotMatch(await ford.innerText(), /Swims|to succeed/i);
  await roll(ford);
  await named(ford, "Answer: Yes").click();
  const asked = await said(ford);
  assert.match(asked, /an otter Fish/);
  assert.equal(await said(form(await open(t, await copied(ford, "Copy link")), "ford")), asked);
  await named(ford, "Raise Fish").click();
  await named(ford, "Continue").click();
  assert.match(await said(ford), /You meet an otter at the ford\. Fish 1/);
});

test("without scripts a generator shows its sample, and no control", async (t) => {
  const figure = form(await open(t, `${roamers.url}characters.html`, { javaScriptEnabled: false }), "roamer");
  assert.match(await figure.innerText(), /example[^]*hit points \d+/i);
  assert.equal(await figure.locator("button, input, select").count(), 0);
});

for (const colorScheme of ["light", "dark"]) {
  test(`forms fit a phone and pass axe in the ${colorScheme}`, async (t) => {
    const page = await open(t, "data:,", { ...PHONE, colorScheme });
    for (const url of [`${roamers.url}characters.html`, `${roamers.url}combat.html`, `${small.url}index.html`]) {
      await page.goto(url);
      for (const opener of await page.locator(".press, .kept summary:visible").all()) await opener.click();
      assert.deepEqual(await violations(page), []);
      assert.equal(await overflow(page), 0);
      const targets = page.locator(".form :is(button, select, summary, .toggle, input:not([type=checkbox])):visible");
      const cramped = await targets.evaluateAll((all) =>
        all.filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44).map((node) => node.outerHTML),
      );
      assert.deepEqual(cramped, []);
    }
  });
}
