// A book in two languages: the switch, and all that a reader takes from one to the other. Then a right-to-left book.

const assert = require("node:assert/strict");
const { before, test } = require("node:test");
const { PHONE, build, open, overflow, rollbook, saved, violations } = require("./support");

const filler = "Words to scroll past.\n\n".repeat(40);
const BOOK = {
  "book.toml": 'title = "Salt"\n[translations.it]\ntitle = "Sale"\n',
  "content/index.md": `# Home\n\n![[haul]]\n\n![[duel]]\n\n${filler}## Long rest\n\n${filler}`,
  "content/haul.yaml":
    "dice: d4\nrows:\n  1-2: ${1d4} crabs and ${1d100} shells\n  3-4: ${1d6} eels and ${1d20} weeds\n",
  "content/arms.yaml": "columns: [Kind]\nrows: { Sword: Sharp, Blade: Keen }\n",
  "content/duel.yaml": `button: Duel
state:
  mood: { start: '"Calm"' }
steps:
  - ask: stance
    choices: [Guard, Charge]
  - ask: arm = arms.blade
  - let: was_angry = mood == "Angry"
  - let: is_sharp = arm.kind == "Sharp"
  - if: stance == "Charge"
    then:
      - set: mood = "Angry"
  - say: \${stance} while \${mood}.
`,
  "translations/it/index.md": `# Inizio\n\n![[haul]]\n\n![[duel]]\n\n${filler}## Riposo lungo\n\nIl sonno cura.\n\n${filler}`,
  "translations/it/haul.yaml":
    "rows:\n  1-2: ${1d100} gusci e ${1d4} granchi\n  3-4: ${1d20} alghe e ${1d6} anguille\n",
  "translations/it/arms.yaml":
    "rows:\n  Sword: { name: Spada, kind: Affilata }\n  Blade: { name: Lama, kind: Affilata }\n",
  "translations/it/duel.yaml": `button: Duella
words:
  Stance: Posa
  Guard: Guardia
  Charge: Carica
  Calm: Calmo
  Angry: Furioso
  \${stance} while \${mood}.: \${mood}, in \${stance}.
`,
};
let site;
before(() => (site = build(BOOK)));

async function switchTo(page, name) {
  // A locator's own click would first scroll the page, to bring the masthead out from under its scroll padding.
  const tap = async (target) => {
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  await tap(page.locator("[data-languages] summary"));
  await Promise.all([page.waitForEvent("load"), tap(page.getByRole("link", { name }))]);
}

test("the switch keeps the section that is being read, and fits a phone", async (t) => {
  const page = await open(t, `${site.url}index.html`, PHONE);
  await page.evaluate(() => document.getElementById("long-rest").scrollIntoView());
  await switchTo(page, "Italiano");
  assert.equal(page.url(), `${site.url}it/index.html#long-rest`);
  assert.match(await page.locator(":target").innerText(), /Riposo lungo/);
  await page.locator("[data-languages] summary").click();
  assert.equal(await overflow(page), 0);
  assert.deepEqual(await violations(page), []);
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("link", { name: "English" }).isVisible(), false);
});

test("each language has its own search", async (t) => {
  const page = await open(t, `${site.url}it/index.html`);
  await page.getByRole("button", { name: "Cerca" }).click();
  await page
    .getByRole("searchbox")
    .or(page.getByRole("combobox", { name: "Cerca" }))
    .fill("sonno");
  const found = page.locator("dialog a", { hasText: "Riposo lungo" });
  assert.match(await found.evaluate((link) => link.href), /\/it\/index\.html.*#long-rest/);
});

test("a shared roll shows the same dice in the other language, whose holes are in another order", async (t) => {
  for (const seed of [1, 2, 3]) {
    const page = await open(t, `${site.url}index.html?roll=haul&seed=${seed}&v=1`);
    const numbers = async (word) =>
      (await page.locator('[data-table="haul"] .said', { hasText: word }).first().innerText()).match(/\d+/g);
    const english = await numbers(" and ");
    await switchTo(page, "Italiano");
    assert.deepEqual(await numbers(" e "), english.toReversed());
    const typed = rollbook(
      "roll",
      "haul",
      "--book",
      site.source,
      "--language",
      "it",
      "--seed",
      `${seed}`,
      "--format",
      "json",
    );
    assert.deepEqual(JSON.parse(typed).results[0].text.match(/\d+/g), english.toReversed());
  }
});

test("choices, saved text and pins carry across, and rules compare the original's words", async (t) => {
  const page = await open(t, `${site.url}it/index.html`);
  const form = page.locator('[data-procedure="duel"]');
  const press = async (name) => {
    await form.getByRole("button", { name, exact: true }).click();
    return (await form.getByRole("status").first().innerText()).replace(/\s+/g, " ");
  };
  await form.getByRole("combobox", { name: "Posa" }).selectOption({ label: "Carica" });
  assert.match(await press("Duella"), /Was angry no Is sharp no .*Furioso, in Carica\./i);
  assert.deepEqual(await saved(page, "state"), { "duel.mood": "Angry" });
  await form.getByRole("combobox", { name: "Posa" }).selectOption({ label: "Guardia" });
  await form.getByRole("combobox", { name: "Arm" }).selectOption({ label: "Spada" });
  assert.match(await press("Duella"), /Was angry sì Is sharp sì Furioso, in Guardia\./i);
  await form.locator("[data-pin]").click();

  await switchTo(page, "English");
  assert.match(await press("Duel"), /Was angry yes Is sharp yes Guard while Angry\./i);
  assert.equal(await form.locator("[data-pin]").getAttribute("aria-pressed"), "true");
});

test("in a right-to-left book a sign keeps its side, and a map follows its marker", async (t) => {
  const hebrew = build({
    "book.toml": 'title = "מלח"\nlanguage = "he"\n',
    "index.md": "# כללים\n\n| d6+ | שינוי |\n|---|---|\n| 1-9 | -1 |\n| 10+ | +2 |\n\n![[vale]]\n\n![[sum]]\n",
    "sum.yaml": "steps:\n  - ask: luck = 2\n  - let: total = 1 - luck\n",
    "vale.yaml": `legend: { F: יער }\nmap: |\n  ${"F ".repeat(16)}\n  ${"F ".repeat(16)}\nstart: A1\n`,
  });
  const page = await open(t, `${hebrew.url}index.html`, PHONE);
  const fromTheLeft = (cell) => {
    const text = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
    const left = (at) => {
      const range = new Range();
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      return range.getBoundingClientRect().left;
    };
    return [...text.data]
      .map((letter, at) => [left(at), letter])
      .sort((a, b) => a[0] - b[0])
      .map((it) => it[1])
      .join("");
  };
  for (const typed of ["10+", "-1", "+2"]) {
    assert.equal(await page.locator("tbody tr > *", { hasText: typed }).evaluate(fromTheLeft), typed);
  }
  assert.equal((await page.locator(".amount").evaluate(fromTheLeft)).trim(), "−1");
  assert.match(await page.locator(".outcome .working").evaluate(fromTheLeft), /^1 − luck/);
  const marker = await page.locator(".marker").boundingBox();
  assert.ok(marker.x >= 0 && marker.x + marker.width <= 360, `the marker is at ${marker.x}`);
  assert.equal(await overflow(page), 0);
});
