// Times each roller's and form's button, from the key going down to the frame that shows its result.
// It fails if a press shows nothing, or takes over 100 ms. SLOWDOWN=4 stands in for a phone.
//
//     cargo build && node benches/press.js [BOOK]…

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");
const { binary, findBrowser, repository } = require("../tests/programs");

const LIMIT = 100;
const PRESSES = 5;
const BUTTONS = { rollers: ".roller .roll", forms: ".form .press" };

/**
 * Runs in the page. Promises the milliseconds that the button's next press takes, or null if it shows nothing.
 * @param {HTMLElement} button
 */
function watch(button) {
  const figure = button.closest("figure");
  let start;
  addEventListener("keydown", (event) => (start = event.timeStamp), { once: true, capture: true });
  const time = new Promise((resolve) => {
    const observer = new MutationObserver((changes) => {
      const results = [...figure.querySelectorAll("[role=status]")].filter((status) => status.textContent);
      if (!start || !changes.some(({ target }) => results.some((status) => status.contains(target)))) return;
      observer.disconnect();
      // A task that is set in a frame's callback runs once the frame is laid out and painted.
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    });
    observer.observe(figure, { subtree: true, childList: true, characterData: true });
    setTimeout(() => resolve(null), 5000);
  });
  return { time };
}

/** @type {(page: import("playwright-core").Page, selector: string) => Promise<{name: string, time: number}[]>} */
async function pressAll(page, selector) {
  const presses = [];
  for (const button of await page.locator(selector).elementHandles()) {
    const name = await button.evaluate((button) => button.closest("figure").id);
    for (let count = 0; count < PRESSES && (await button.isVisible()) && (await button.isEnabled()); count++) {
      await button.focus();
      // Scrolling to the button is no part of the press.
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
      const watcher = await button.evaluateHandle(watch);
      await page.keyboard.press("Enter");
      const time = await watcher.evaluate(({ time }) => time);
      if (time === null) throw new Error(`${name} showed no result, in ${page.url()}`);
      presses.push({ name, time });
    }
  }
  return presses;
}

/**
 * Prints a book's rows, and gives whether it had any: a book of calculators has no button.
 * @type {(browser: import("playwright-core").Browser, book: string, site: string) => Promise<boolean>}
 */
async function measure(browser, book, site) {
  execFileSync(binary, ["build", book, "--out", site], { stdio: "pipe" });
  const page = await browser.newPage({ viewport: { width: 390, height: 844 } });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: Number(process.env.SLOWDOWN ?? 1) });
  const presses = { rollers: [], forms: [] };
  for (const name of fs.readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".html"))) {
    if (!fs.readFileSync(path.join(site, name), "utf8").includes('id="site.program"')) continue;
    await page.goto(pathToFileURL(path.join(site, name)).href);
    for (const [kind, selector] of Object.entries(BUTTONS)) presses[kind].push(...(await pressAll(page, selector)));
  }
  await page.close();

  const kinds = Object.entries(presses).filter(([, all]) => all.length);
  for (const [kind, all] of kinds) {
    all.sort((a, b) => a.time - b.time);
    const times = [0.5, 0.95, 1].map((share) => `${all[Math.ceil(share * all.length) - 1].time.toFixed(0)} ms`);
    const slowest = all.at(-1);
    console.log(`| ${[path.relative(".", book) || ".", kind, all.length, ...times].join(" | ")}, ${slowest.name} |`);
    if (slowest.time > LIMIT) process.exitCode = 1;
  }
  return kinds.length > 0;
}

/** @param {string[]} books */
async function main(books) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "rollbook-press-"));
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    console.log("| Book | Widgets | Presses | Median | 95th percentile | Slowest |\n|---|---|---|---|---|---|");
    const measured = [];
    for (const [at, book] of books.entries()) measured.push(await measure(browser, book, path.join(scratch, `${at}`)));
    if (!measured.includes(true)) throw new Error("no button was found to press");
  } finally {
    await browser.close();
    fs.rmSync(scratch, { recursive: true });
  }
}

const examples = path.join(repository, "examples");
const named = process.argv.slice(2);
main(named.length ? named : [repository, ...fs.readdirSync(examples).map((name) => path.join(examples, name))]).catch(
  (fault) => {
    console.error(fault.message);
    process.exitCode = 1;
  },
);
