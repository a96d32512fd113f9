const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, build, host, open, overflow, violations } = require("./support");

const site = build({
  "rules/play.md": "# Play\n\nSee [[harm#Rêves|dreams]], [[gear#Rope|rope]], [top](../harm.md#harm) and spend luck.\n",
  "harm.md":
    "---\nterms:\n  Luck: Points that buy rerolls.\n---\n# Harm\n\nIt hurts.\n\n## Rêves\n\nSleep mends you.\n\n## Gear\n\n![[gear]]\n",
  "gear.yaml": "title: Gear\ndice: d2\nrows: [Lamp, Rope]\n",
});

test("hovering previews a section, a row, a page or a term", async (t) => {
  const page = await open(t, `${site.url}rules/play.html`);
  for (const [name, words] of Object.entries({
    dreams: "Sleep mends you.",
    rope: "2 · Rope",
    top: "It hurts.",
    luck: "Points that buy rerolls.",
  })) {
    await page.getByRole("link", { name, exact: true }).hover();
    await page.getByRole("tooltip").getByText(words).waitFor();
  }
  await page.getByRole("tooltip").hover();
  assert.deepEqual(await violations(page), []);
  assert.ok(await page.getByRole("tooltip").isVisible());
  await page.mouse.move(0, 0);
  await page.getByRole("tooltip").waitFor({ state: "detached" });
});

test("focus previews a link and Escape dismisses it, while a tap just follows it", async (t) => {
  const page = await open(t, `${(await host(site)).url}rules/play.html`, { ...PHONE, colorScheme: "dark" });
  await page.getByRole("link", { name: "dreams" }).focus();
  await page.keyboard.press("Tab");
  await page.getByRole("tooltip").getByText("2 · Rope").waitFor();
  assert.equal(await page.locator(":focus").getAttribute("aria-describedby"), "site.preview");
  assert.deepEqual(await violations(page), []);
  assert.equal(await overflow(page), 0);
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("tooltip").count(), 0);
  await page.getByRole("link", { name: "luck" }).tap();
  await page.waitForURL(/harm\.html$/);
  assert.deepEqual(await violations(page), []);
});
