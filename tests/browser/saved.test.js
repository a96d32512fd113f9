// Saved state and shared links: what an earlier release left, and what another tab changes.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { build, host, open, saved } = require("./support");
const { Table } = require("./tables");
// What a site built by rollbook 0.1.0 stored, and the links that it gave with what they showed.
const released = require("../fixtures/saved-by-0.1.json");

const site = build(require("./everything"));
const form = (page, id) => page.locator(`[data-procedure="${id}"]`);
const pinned = (page) => page.locator(".bar > :first-child").allTextContents();

test("all that version 0.1 stored opens whole, and reading it changes none of it", async (t) => {
  const page = await open(t, `${site.url}index.html`);
  await page.evaluate((storage) => Object.assign(localStorage, storage) && null, released.storage);
  await page.reload();
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  assert.match(await page.locator("tr.drawn").textContent(), /crows/);
  assert.equal(await form(page, "night").getByRole("spinbutton", { name: "Watch" }).inputValue(), "3");
  assert.match(await form(page, "night").locator("summary").textContent(), /Count 6/);
  assert.equal(await form(page, "hero").getByRole("spinbutton", { name: "Might" }).inputValue(), "98");
  assert.equal(await form(page, "hero").getByRole("spinbutton", { name: "Wits" }).inputValue(), "8");
  assert.equal(await page.getByRole("button", { name: "Lock Might" }).getAttribute("aria-pressed"), "true");
  assert.match(await page.locator(".where").textContent(), /A2 .*Old well/);

  await page.goto(`${site.url}screen.html`);
  await page.locator(".bar").nth(1).waitFor();
  assert.deepEqual(await pinned(page), ["Omens", "Night"]);
  assert.equal(await page.locator(".log li").count(), 7);
  assert.equal(await page.locator(".log li > div").last().textContent(), "34 crows [d4: 4, d100: 34]");
  assert.deepEqual(await page.evaluate(() => ({ ...localStorage })), released.storage);
});

test("links made by version 0.1 show the same results", async (t) => {
  const page = await open(t, `${site.url}index.html`);
  for (const { query, figure, status } of released.links) {
    await page.goto(`${site.url}index.html${query}`);
    assert.equal(await page.locator(figure).getByRole("status").textContent(), status);
  }
});

test("state, pins and the log follow what another tab does", async (t) => {
  const { url } = await host(site);
  const book = await open(t, `${url}index.html`);
  const screen = await book.context().newPage();
  await screen.goto(`${url}screen.html`);
  for (const id of ["night", "hero"]) await form(book, id).getByRole("button", { name: /^Pin/ }).click();
  await form(screen, "hero").waitFor();

  await form(book, "night").getByRole("button", { name: /^Roll/ }).click();
  await form(screen, "night").locator("summary").getByText("Count 1").waitFor();
  await form(screen, "night").getByRole("button", { name: /^Roll/ }).click();
  await form(book, "night").locator("summary").getByText("Count 2").waitFor();
  await new Table(book, "omens").roll();
  await screen.locator(".log li:first-child > b").getByText("Omens").waitFor();

  await screen.getByRole("button", { name: "Remove: Night" }).click();
  await form(book, "night").getByRole("button", { name: /^Pin/, pressed: false }).waitFor();
  assert.deepEqual(await saved(book, "pins"), ["hero"]);
});
