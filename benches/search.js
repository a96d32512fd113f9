// Times search from each key going down to the frame that shows its results: `node benches/search.js BOOK [QUERY]…`
// It fails if the first of them take over 50 ms. SLOWDOWN=4 stands in for a phone.
//
// Each query is typed into a fresh page, so every shard that it needs is loaded on the way. Unless queries are
// named, it takes headings from all through the book, and tries every other one with a typo.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");
const { binary, findBrowser } = require("../tests/programs");
const { median } = require("./measure.js");

const LIMIT = 50;
const QUERIES = 20;
/** A key's time is the median of so many typings, since one may fall in a moment when the machine is busy. */
const TURNS = Number(process.env.TURNS ?? 3);
/** In milliseconds: a quick typist's time between keys. */
const PACE = 120;
/** In milliseconds. A new window starts processes of its own, which would be timed with the first keys. */
const SETTLING = 1000;

function headingsOf(site) {
  const html = fs.readFileSync(path.join(site, "print.html"), "utf8");
  const all = [...new Set(Array.from(html.matchAll(/<h[2-6][^>]*>([\p{L} ]{5,20})</gu), ([, text]) => text))];
  const step = Math.max(1, Math.floor(all.length / QUERIES));
  const chosen = all.filter((_, at) => at % step === 0).slice(0, QUERIES);
  return chosen.map((text, at) => (at % 2 ? text.slice(0, 2) + text[3] + text[2] + text.slice(4) : text).toLowerCase());
}

/** Runs in the page. Promises the milliseconds that the next key takes to show its first results, and all of them. */
function watch() {
  let start;
  addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
  const shown = (selector) =>
    new Promise((resolve, reject) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        // A task that is set in a frame's callback runs once the frame is laid out and painted.
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      });
      for (const element of document.querySelectorAll(selector)) observer.observe(element, { childList: true });
      setTimeout(() => reject(new Error("a key showed nothing")), 10_000);
    });
  // The count is written with the last of the results, whether or not it has changed.
  return { times: Promise.all([shown(".found ol, .search .note"), shown(".search .note")]) };
}

async function type(browser, url, query) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: Number(process.env.SLOWDOWN ?? 1) });
  await page.goto(url);
  await page.waitForTimeout(SETTLING);
  await page.keyboard.press("/");
  await page.locator(".found").waitFor({ state: "attached" });
  const keys = [];
  for (const [at, key] of [...query].entries()) {
    await page.waitForTimeout(PACE);
    // A space changes no result.
    const watcher = key === " " ? undefined : await page.evaluateHandle(watch);
    await page.keyboard.type(key);
    if (watcher) keys.push({ typed: query.slice(0, at + 1), times: await watcher.evaluate(({ times }) => times) });
  }
  const note = await page.locator(".search .note").textContent();
  if (note === (await page.evaluate("WORDS.not_loaded"))) throw new Error(`the index did not load for ${query}`);
  await page.close();
  return keys;
}

async function main(book, ...named) {
  if (!book) throw new Error("name a book's folder");
  const site = fs.mkdtempSync(path.join(os.tmpdir(), "rollbook-search-"));
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    execFileSync(binary, ["build", book, "--out", site, "--allow-errors"], { stdio: "pipe" });
    const url = pathToFileURL(path.join(site, "index.html")).href;
    const keys = [];
    for (const query of named.length ? named : headingsOf(site)) {
      const turns = [];
      while (turns.length < TURNS) turns.push(await type(browser, url, query));
      const middle = (at, stage) => median(turns.map((turn) => turn[at].times[stage]));
      keys.push(
        ...turns[0].map(({ typed, times }, at) => ({ typed, times: times.map((_, stage) => middle(at, stage)) })),
      );
    }
    if (!keys.length) throw new Error("this book has no heading to try: name some queries");
    for (const [stage, title] of ["their first results", "all their results"].entries()) {
      keys.sort((a, b) => a.times[stage] - b.times[stage]);
      console.log(`${keys.length} keys, to the frame with ${title}`);
      for (const [name, share] of Object.entries({ median: 0.5, "95th percentile": 0.95, slowest: 1 })) {
        const { times, typed } = keys[Math.ceil(share * keys.length) - 1];
        console.log(`${times[stage].toFixed(1).padStart(7)} ms  ${name}: ${typed}`);
      }
    }
    const slow = keys.filter(({ times }) => times[0] > LIMIT).length;
    if (slow) throw new Error(`${slow} took over ${LIMIT} ms`);
  } finally {
    await browser.close();
    fs.rmSync(site, { recursive: true });
  }
}

main(...process.argv.slice(2)).catch((fault) => {
  console.error(fault.message);
  process.exitCode = 1;
});
