const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { PHONE, build, host, open, rollbook, violations, write } = require("./support");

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

test("a copy that was removed is saved again without a reload", async (t) => {
  const { server, page } = await savedBook(t);
  for (let round = 0; round < 2; round++) {
    await page.getByRole("button", { name: "Remove offline copy" }).click();
    await page.getByText("Removed.").waitFor();
    await save(page);
  }
  await server.stop();
  await page.goto(`${server.url}a b/é.html`);
  await page.getByText("Saved on this device.").waitFor();
  await searchFinds(page, "silver");
  assert.equal(await page.locator(".new-edition").count(), 0);
});

test("another window is told when the copy is removed, and when it is saved again", async (t) => {
  const { server, page } = await savedBook(t);
  const other = await page.context().newPage();
  await other.goto(server.url);
  await other.getByRole("button", { name: "Remove offline copy" }).click();
  await page.getByRole("button", { name: "Save for offline" }).waitFor();
  assert.equal(await page.getByText("Saved on this device.").count(), 0);
  await save(other);
  await page.getByText("Saved on this device.").waitFor();
});

test("a copy that has lost a file says so on the next page, and can be mended", async (t) => {
  const { server, page } = await savedBook(t);
  await page.evaluate(async () => {
    for (const name of await caches.keys()) await (await caches.open(name)).delete("a b/é.html");
  });
  await page.reload();
  await page.getByText("Part of the copy is gone.").waitFor();
  await save(page);
  await server.stop();
  await page.goto(`${server.url}a b/é.html`);
  await page.getByText("The silver sea.").waitFor();
});

test("saving stops short of 100% while a file hangs, and is followed from the next page", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const server = await host(build(edition("silver")), (file) => file === "print.html" && held);
  const page = await open(t, server.url);
  await page.getByRole("button", { name: "Save for offline" }).click();
  await page.getByText("Saving… 90%").waitFor();
  await page.waitForTimeout(500);
  assert.equal(await page.locator(".offline p").textContent(), "Saving… 90%");
  await page.getByRole("link", { name: "Far" }).first().click();
  await page.getByText("The silver sea.").waitFor();
  await page.getByText("Saving…").waitFor();
  release();
  await page.getByText("Saved on this device.").waitFor();
  assert.equal(await page.locator(".new-edition").count(), 0);
});

test("saving gives up on a host that stays silent", async (t) => {
  const site = build(edition("silver"));
  const worker = path.join(site.folder, "service-worker.js");
  const hurry = "const wait = setTimeout; setTimeout = (work, time) => wait(work, time / 10);";
  fs.writeFileSync(worker, hurry + fs.readFileSync(worker));
  const page = await open(t, (await host(site, (file) => file === "print.html" && new Promise(() => {}))).url);
  await page.getByRole("button", { name: "Save for offline" }).click();
  await page.getByText("Not saved.").waitFor();
  assert.deepEqual(await stores(page), []);
});

test("on a phone a new edition is announced outside the menu", async (t) => {
  const { page, publish } = await savedBook(t);
  await page.setViewportSize(PHONE.viewport);
  publish("golden");
  await page.reload();
  const notice = page.getByRole("status").filter({ hasText: "A new edition is saved." });
  await notice.waitFor();
  assert.deepEqual(await violations(page), []);
  await notice.getByRole("button", { name: "Reload" }).click();
  await page.getByText("The golden moon.").waitFor();
  await page.getByText("Saved on this device.").waitFor({ state: "attached" });
  assert.equal(await notice.count(), 0);
});
