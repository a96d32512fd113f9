// Walking and marking a hex map.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, build, open, overflow, save, saved, violations } = require("./support");

const site = build({
  "book.toml": 'title = "Vale"\ncontent = "."\n',
  "index.md": "# The vale\n\n![[vale]]\n",
  "vale.yaml": `legend: { F: Forest, H: Hills }
map: |
  F F H
  F H H
  H . F
start: A1
names: { B2: Old <Mill> }
state:
  days: { start: 0 }
steps:
  - set: days = days + 1
  - say: From \${previous} to \${hex}, in the \${hex.terrain}.
`,
});
const url = `${site.url}index.html`;
const where = (page) => page.locator(".where").textContent();
const state = (page) => saved(page, "state");
const moves = (page) =>
  page.getByRole("button", { name: /^Move/ }).evaluateAll((all) => all.map((way) => way.ariaLabel));

test("the marker walks by touch and by keys, and is there after a reload", async (t) => {
  const page = await open(t, url, PHONE);
  assert.deepEqual(await moves(page), ["Move south-east to B1 · Forest", "Move south to A2 · Forest"]);
  await page.getByRole("button", { name: /^Move south-east/ }).tap();
  assert.match(await page.locator(".map [role=status]").textContent(), /From A1 to B1, in the Forest\./);
  await page.locator(".marker").focus();
  const walk = { ArrowDown: "B2", s: "B2", d: "C3", ArrowUp: "C2", ArrowLeft: "B2", q: "A2", ArrowRight: "B2" };
  for (const [key, hex] of Object.entries(walk)) {
    await page.keyboard.press(key);
    assert.match(await where(page), new RegExp(`at ${hex} `), key);
  }
  await page.reload();
  assert.equal(await where(page), "You are at B2 · Hills · Old <Mill>");
  assert.deepEqual(await state(page), { "vale.position": "b2", "vale.days": "7" });
});

test("any hex takes a mark, which lasts until the map is reset", async (t) => {
  const page = await open(t, url);
  const place = await page.locator(".places text").first().boundingBox();
  await page.mouse.click(place.x + place.width / 2, place.y);
  await page.getByRole("textbox", { name: "Mark" }).pressSequentially("a <b>wasp</b> nest");
  await page.reload();
  assert.equal(await page.getByRole("list", { name: "Marks" }).textContent(), "B2 a <b>wasp</b> nest");
  assert.match(await where(page), /at A1 /);
  await page.getByRole("combobox", { name: "Hex" }).selectOption("b2");
  assert.equal(await page.getByRole("textbox", { name: "Mark" }).inputValue(), "a <b>wasp</b> nest");
  await page.locator(".kept summary").click();
  await page.getByRole("button", { name: /^Reset/ }).click();
  assert.equal(await page.locator(".flag").count(), 0);
});

test("a link to a move leaves the reader's marker where it was", async (t) => {
  const page = await open(t, `${url}?roll=vale&v=1&seed=5&a.hex=c3&s.vale.position=c2`);
  assert.match(await where(page), /at C3 /);
  assert.deepEqual(await moves(page), []);
  await page.getByRole("button", { name: "Back to mine" }).click();
  assert.match(await where(page), /at A1 /);
  assert.equal(await state(page), null);
});

test("a saved position that the map no longer has gives way to the start", async (t) => {
  const page = await open(t, url);
  await save(page, "state", { "vale.position": "z9", "vale.days": "4" });
  await page.reload();
  await page.getByRole("button", { name: /^Move south to/ }).click();
  assert.deepEqual(await state(page), { "vale.position": "a2", "vale.days": "5" });
});

for (const colorScheme of ["light", "dark"]) {
  test(`a large map fits a phone and passes axe in the ${colorScheme}`, async (t) => {
    const page = await open(t, `${build("examples/dream-midlands").url}index.html`, { ...PHONE, colorScheme });
    const way = page.getByRole("button", { name: /^Move south to/ });
    await way.tap();
    assert.ok((await way.boundingBox()).height >= 44);
    assert.deepEqual(await violations(page), []);
    assert.equal(await overflow(page), 0);
  });
}

test("a pinned map is walked on the referee's screen, with the same marker", async (t) => {
  const page = await open(t, url);
  await page.getByRole("button", { name: /^Pin/ }).click();
  await page.getByRole("link", { name: "Referee's screen" }).click();
  await page.getByRole("button", { name: /^Move south-east/ }).click();
  await page.goto(url);
  assert.match(await where(page), /at B1 /);
});
