const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { build, host, open, rollbook, violations, write } = require("./support");

const edition = (word) => ({ "index.md": `# Start\n\nThe ${word} moon.\n`, "a b/é.md": `# Far\n\nThe ${word} sea.\n` });
const stores = (page) => page.evaluate(() => caches.keys());

async function save(page) {
  await page.getByRole("button", { name: "Save for offline" }).click();
  await page.getByText("Saved on this device.").waitFor();
}

async function savedBook(t) {
  const site = build(edition("silver"));
  const server = await host(site);
  const page = await open(t, server.url);
  assert.deepEqual(await stores(page), []);
  await save(page);
  const publish = (word) => rollbook("build", write(edition(word), site.source), "--out", site.folder);
  return { site, server, page, publish };
}

/** Looks for a new edition, and gives the state that its worker ends in. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
      await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state;
  });
}

async function searchFinds(page, word) {
  await page.keyboard.press("/");
  await page.keyboard.type(word);
  await page.getByText("Results: 2").waitFor();
}

test("a saved book is read and searched with the server stopped, until it is removed", async (t) => {
  const { server, page } = await savedBook(t);
  assert.deepEqual(await violations(page), []);
  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
  await server.stop();
  await page.reload();
  await page.getByText("The silver moon.").waitFor();
  await page.goto(`${server.url}a b/é.html?roll=x`);
  await searchFinds(page, "silver");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Remove offline copy" }).click();
  await page.getByText("Removed.").waitFor();
  assert.deepEqual(await stores(page), []);
});

test("a new edition arrives whole, and an open page keeps its own", async (t) => {
  const { site, server, page, publish } = await savedBook(t);
  const far = path.join(site.folder, "a b/é.html");
  const stale = fs.readFileSync(far);
  publish("crimson");
  fs.writeFileSync(far, stale);
  assert.equal(await update(page), "redundant");
  await page.reload();
  await page.getByText("The silver moon.").waitFor();

  publish("golden");
  while ((await update(page)) !== "activated");
  await server.stop();
  await searchFinds(page, "silver");
  await page.reload();
  await page.getByText("The golden moon.").waitFor();
  await searchFinds(page, "golden");
});

test("two books on one host leave each other alone", async (t) => {
  const outer = build(edition("silver"));
  fs.cpSync(build(edition("golden")).folder, path.join(outer.folder, "inner"), { recursive: true });
  const server = await host(outer);
  const page = await open(t, server.url);
  await save(page);
  await page.goto(`${server.url}inner/`);
  await save(page);
  await page.goto(server.url);
  await page.getByRole("button", { name: "Remove offline copy" }).click();
  await page.getByText("Removed.").waitFor();
  await server.stop();
  await page.goto(`${server.url}inner/`);
  await page.getByText("The golden moon.").waitFor();
});

test("a file or a preview is never saved, and a preview ends a saved copy", async (t) => {
  const { site, server, page, publish } = await savedBook(t);
  publish("golden");
  const start = path.join(site.folder, "index.html");
  fs.writeFileSync(start, fs.readFileSync(start, "utf8").replace("<html", "<html data-preview"));
  assert.equal(await update(page), "redundant");
  for (const url of [server.url, `${site.url}a b/é.html`]) {
    await page.goto(url);
    await page.getByText(/The golden/).waitFor();
    assert.equal(await page.locator(".offline, link[rel=manifest]").count(), 0);
  }
});
