// Storage that is refused or full: the reader is told, and play goes on.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { PHONE, build, host, open, overflow, saved, violations } = require("./support");
const { Table } = require("./tables");

const site = build(require("./everything"));
const night = (page) => page.locator('[data-procedure="night"]');
const notice = (page) => page.getByRole("alert").filter({ hasText: "storage is full or turned off" });

async function passNight(page) {
  await night(page).getByRole("button", { name: /^Roll/ }).click();
  return Number(/Night (\d+),/.exec(await night(page).getByRole("status").textContent())[1]);
}

/** Uses up the browser's real quota, to the last character. */
function fillStorage(page) {
  return page.evaluate(() => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // Half as much may fit.
      }
    }
  });
}

test("refused storage gives one notice at the first change, which can be closed", async (t) => {
  const page = await open(t, "data:,", PHONE);
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    }),
  );
  await page.goto(`${site.url}index.html`);
  assert.equal(await notice(page).count(), 0);
  const omens = new Table(page, "omens");
  await omens.roll();
  assert.equal((await omens.lit()).length, 1);
  assert.deepEqual([await passNight(page), await passNight(page)], [1, 2]);

  const { y, height } = await notice(page).boundingBox();
  assert.ok(y > 0 && y + height <= PHONE.viewport.height + 1);
  assert.equal(await overflow(page), 0);
  assert.deepEqual(await violations(page), []);
  await notice(page).getByRole("button", { name: "Close" }).click();
  assert.equal(await passNight(page), 3);
  assert.equal(await notice(page).count(), 0);
});

test("full storage keeps what it had, and catches up once there is room", async (t) => {
  const page = await open(t, `${site.url}index.html`);
  await passNight(page);
  assert.equal(await notice(page).count(), 0);
  await fillStorage(page);
  await night(page).getByRole("button", { name: /^Pin/ }).click();
  assert.deepEqual([await passNight(page), await passNight(page)], [2, 3]);
  assert.equal(await notice(page).count(), 1);
  assert.deepEqual([(await saved(page, "log")).length, await saved(page, "pins")], [1, null]);

  await page.evaluate(() => localStorage.removeItem("filler"));
  assert.equal(await passNight(page), 4);
  assert.equal(await notice(page).count(), 0);
  assert.deepEqual([(await saved(page, "log")).length, await saved(page, "pins")], [4, ["night"]]);
});

test("a change that was waiting for room does not overwrite another tab's later one", async (t) => {
  const { url } = await host(site);
  const page = await open(t, `${url}index.html`);
  await fillStorage(page);
  await night(page).getByRole("button", { name: /^Pin/ }).click();
  const other = await page.context().newPage();
  await other.goto(`${url}index.html`);
  await other.evaluate(() => localStorage.removeItem("filler"));
  await other.locator('[data-procedure="hero"]').getByRole("button", { name: /^Pin/ }).click();

  await page.locator('[data-procedure="hero"]').getByRole("button", { name: /^Pin/, pressed: true }).waitFor();
  await passNight(page);
  assert.deepEqual(await saved(page, "pins"), ["hero"]);
});
