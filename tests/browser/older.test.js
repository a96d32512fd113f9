// The styles as an older Safari takes them. Chromium stands in for it, given sheets with the newer features spoiled.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const EVERYTHING = require("./everything");
const { build, open } = require("./support");
const { Table } = require("./tables");

function aged(site) {
  const folder = path.join(site.folder, "static");
  for (const name of fs.readdirSync(folder).filter((name) => name.endsWith(".css"))) {
    const css = fs.readFileSync(path.join(folder, name), "utf8");
    const spoiled = css.replaceAll("light-dark(", "unknown(").replaceAll("text-decoration:", "text-decoration-line:");
    fs.writeFileSync(path.join(folder, name), spoiled);
  }
  return site;
}

const [newer, older] = [build(EVERYTHING), aged(build(EVERYTHING))];

/** The colours and lines of everything on the page, with a row lit. */
async function look(page, { url }, theme) {
  await page.goto(`${url}index.html?roll=omens&seed=7&v=1`);
  assert.equal((await new Table(page, "omens").lit()).length, 1);
  return page.evaluate((theme) => {
    document.documentElement.dataset.theme = theme;
    document.getAnimations().forEach((animation) => animation.finish());
    return Array.from(document.querySelectorAll("html, body *"), (element) => {
      const style = getComputedStyle(element);
      const line = style.textDecorationLine === "none" ? "" : style.textDecoration;
      return [
        element.tagName,
        style.color,
        style.backgroundColor,
        style.borderColor,
        style.boxShadow,
        style.fill,
        line,
      ].join(" ");
    });
  }, theme);
}

test("each theme looks the same without light-dark() and the text-decoration shorthand", async (t) => {
  const page = await open(t, "data:,");
  const papers = new Set();
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    for (const theme of ["", "light", "dark"]) {
      const wanted = await look(page, newer, theme);
      assert.deepEqual(await look(page, older, theme), wanted, `${theme} on ${colorScheme}`);
      assert.ok(wanted.some((line) => /^BUTTON .*underline 1.5px dotted/.test(line)));
      papers.add(wanted[0]);
    }
  }
  assert.equal(papers.size, 2);
});

test("a book's own colours hold, and an older browser keeps the theme's in place of those it cannot read", async (t) => {
  const files = {
    ...EVERYTHING,
    "templates/head.html": '<link rel="stylesheet" href="{{ root }}static/mine.css">',
    "static/mine.css": `:root { --ink: rgb(1, 2, 3) }
      @supports (color: light-dark(red, red)) { :root { --paper: light-dark(#fff, #000) } }`,
  };
  const page = await open(t, "data:,", { colorScheme: "dark" });
  assert.match((await look(page, build(files), ""))[0], /^HTML rgb\(1, 2, 3\) rgb\(0, 0, 0\)/);
  assert.match((await look(page, aged(build(files)), ""))[0], /^HTML rgb\(1, 2, 3\) rgb\(28, 26, 25\)/);
});
