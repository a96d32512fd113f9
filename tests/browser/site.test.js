const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { test } = require("node:test");
const { PHONE, binary, build, host, open, overflow, violations, write } = require("./support.js");

const roamers = build(".");

for (const colorScheme of ["light", "dark"]) {
  test(`axe-core finds nothing on any page of the repository's book in ${colorScheme}`, async (t) => {
    const page = await open(t, `${roamers.url}index.html`, { colorScheme });
    for (const name of roamers.pages) {
      await page.goto(roamers.url + name);
      assert.deepEqual(await violations(page), [], name);
    }
  });
}

test("at 360 pixels no page scrolls sideways, with or without scripts", async (t) => {
  const long = "Unpronounceable".repeat(9);
  const wide = `|${" Heading |".repeat(12)}\n|${"-|".repeat(12)}\n|${" Entry |".repeat(12)}`;
  const awkward = build({
    "index.md": `# ${long}\n\n${long}\n\n${wide}\n\n    ${long}\n\n<table><tr><td>${long}</td></tr></table>\n`,
  });
  for (const javaScriptEnabled of [true, false]) {
    const page = await open(t, `${roamers.url}index.html`, { ...PHONE, javaScriptEnabled });
    for (const url of [roamers, awkward].flatMap((site) => site.pages.map((name) => site.url + name))) {
      await page.goto(url);
      assert.equal(await overflow(page), 0, url);
    }
  }
});

test("any accent colour is made readable", async (t) => {
  const site = build({
    "book.toml": 'accent = "#ffee00"',
    "index.md": "# A\n\n## B\n\n[Back](#a)\n\n> [!NOTE]\n> [Up](#b)\n",
  });
  for (const colorScheme of ["light", "dark"]) {
    assert.deepEqual(await violations(await open(t, `${site.url}index.html`, { colorScheme })), []);
  }
});

test("on a phone the menu opens over the page and leads to another", async (t) => {
  const site = build({ "index.md": "# Start\n", "tides.md": "# Tides\n" });
  const page = await open(t, `${site.url}index.html`, PHONE);
  const link = page.getByRole("navigation", { name: "Book" }).getByRole("link", { name: "Tides" });
  assert.equal(await link.isVisible(), false);
  await page.getByRole("button", { name: "Menu" }).click();
  assert.ok((await link.boundingBox()).height >= 43.9);
  await link.click();
  await page.getByRole("heading", { name: "Tides" }).waitFor();
});

test("the chosen theme lasts from page to page, and reaches other tabs", async (t) => {
  const { url } = await host(roamers);
  const page = await open(t, url, { colorScheme: "light" });
  const paper = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  const light = await paper();
  await page.getByRole("button", { name: "Light or dark" }).click();
  const dark = await paper();
  assert.notEqual(dark, light);
  await page.goto(`${url}credits.html`);
  assert.equal(await paper(), dark);
  const other = await page.context().newPage();
  await other.goto(url);
  await other.getByRole("button", { name: "Light or dark" }).click();
  await page.waitForFunction((light) => getComputedStyle(document.documentElement).backgroundColor === light, light);
});

test("the page for a wrong address finds its way back under a sub-path", async (t) => {
  const { url } = await host(build({ "index.md": "# Start\n" }));
  const page = await open(t, `${url}no/such/page.html`);
  await page.locator(`a[href="${url}index.html"]`).click();
  await page.getByRole("heading", { name: "Start" }).waitFor();
});

test("the preview reloads in place, and shows a fault over the last good page until it is mended", async (t) => {
  const text = (rows) => `# Omens\n\n${"Filler.\n\n".repeat(80)}| d2 | Omen |\n|-|-|\n${rows}`;
  const folder = write({ "index.md": text("| 1-2 | Crows |\n") });
  const server = spawn(binary, ["serve", folder, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const page = await open(t, String(await once(server.stdout, "data")).match(/http:\S+/)[0]);
  await page.evaluate(() => scrollTo(0, 1000));

  write({ "index.md": text("| 1-2 | Ravens |\n") }, folder);
  await page.getByRole("cell", { name: "Ravens" }).waitFor();
  await page.waitForFunction(() => scrollY === 1000);

  write({ "index.md": text("| 1 | Magpies |\n") }, folder);
  const alert = page.getByRole("alert");
  assert.match(
    await alert.innerText(),
    /has 1 error\. The page beneath is an old one[^]*2 is missing[^]*index\.md:165[^]*add a row/,
  );
  assert.ok(await page.getByRole("cell", { name: "Ravens" }).isVisible());

  write({ "index.md": text("| 1-2 | Magpies |\n") }, folder);
  await page.getByRole("cell", { name: "Magpies" }).waitFor();
  assert.equal(await alert.count(), 0);
});

test("an open tab follows a preview that is started again, and counts the faults that it leaves out", async (t) => {
  const folder = write({ "index.md": "Crows.\n" });
  const serve = async (port) => {
    const server = spawn(binary, ["serve", folder, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
    t.after(() => server.kill());
    return [server, new URL(String(await once(server.stdout, "data")).match(/http:\S+/)[0])];
  };
  const [first, url] = await serve("0");
  const page = await open(t, url.href);
  first.kill();
  await once(first, "exit");
  write({ "index.md": `Ravens.\n\n${"[gone](gone.md)\n\n".repeat(60)}` }, folder);
  await serve(url.port);
  await page.getByText("Ravens.").waitFor();
  assert.match(await page.getByRole("alert").innerText(), /^The book has 60 errors\.\n[^]*And 10 more/);
});

test("a narrow page lists its sections in the menu, or above the text without scripts", async (t) => {
  const sections = ["Ebb", "Flood", "Slack"].map((name) => `## ${name}\n\n${"Water.\n\n".repeat(40)}`).join("");
  const url = `${build({ "index.md": "# Start\n", "tides.md": `# Tides\n\n${sections}` }).url}tides.html`;
  const page = await open(t, url, PHONE);
  await page.getByRole("button", { name: "Menu" }).click();
  assert.deepEqual(await violations(page), []);
  await page.getByRole("list", { name: "On this page" }).getByRole("link", { name: "Flood" }).click();
  assert.ok((await page.getByRole("heading", { name: "Flood" }).boundingBox()).y < 120);
  assert.equal(await page.getByRole("navigation", { name: "Book" }).isVisible(), false);
  await page.setViewportSize({ width: 1360, height: 900 });
  const plain = await open(t, url, { ...PHONE, javaScriptEnabled: false });
  for (const each of [page, plain])
    await each.getByRole("navigation", { name: "On this page" }).getByRole("link", { name: "Slack" }).waitFor();
});
