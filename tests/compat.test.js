// The check against the oldest browsers, run on themes made to fail it, and the lowering that lets ours pass.

const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { repository } = require("./programs");

/** Checks a repository of only these files and our README. Gives the exit status and the messages. */
function check(t, files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rollbook-compat-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const name of ["static", "templates", "web/page"]) fs.mkdirSync(path.join(folder, name), { recursive: true });
  fs.copyFileSync(path.join(repository, "README.md"), path.join(folder, "README.md"));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const { status, stderr } = spawnSync("node", [path.join(repository, "web/compat.js"), folder], { encoding: "utf8" });
  return { status, stderr, named: Array.from(stderr.matchAll(/`([^`]+)` is missing/g), ([, text]) => text) };
}

test("each kind of style that is too new is named, with its source and what to do", (t) => {
  const cases = [
    [".a{field-sizing:content}", "field-sizing", "field-sizing: content"],
    [".b{color:light-dark(red,blue)}", "light-dark()"],
    [".c{color:rgb(from red r g b)}", "rgb(from …)"],
    [".d{text-decoration:underline dotted}", "text-decoration: underline dotted"],
    [".e{width:2rcap}", "width: 2rcap"],
    [".f{hyphens:auto}", "hyphens"],
    [".g:popover-open{top:0}", ":popover-open"],
    ["@starting-style{.h{top:0}}", "@starting-style"],
    ["@media (scripting:none){.i{top:0}}", "@media (scripting)"],
    ["@page{margin:9%}", "margin: 9%"],
  ];
  const { status, stderr, named } = check(t, {
    "static/site.css": cases.map(([css]) => css).join(""),
    "templates/own.html": "<style>p{color:{{ accent }};width:round(1px,2px)}</style>",
  });
  assert.equal(status, 1);
  for (const text of [...cases.flatMap(([, ...texts]) => texts), "round()"]) assert.ok(named.includes(text), text);
  assert.match(stderr, /web\/page\/site.css, at `.b`: .* Safari 16.4 \(came in 17.5\).*\n {2}help: .*@supports/);
  assert.match(stderr, /`hyphens` .* Safari 16.4 \(has it with -webkit-\)/);
});

test("each kind of call that is too new is named, with its line", (t) => {
  const script = `URL.canParse("a");
    document.querySelector("p")?.showPopover();
    [1].values().toArray();
    const { groupBy } = Object;
    requestIdleCallback(() => {});
    window.requestIdleCallback(() => {});
    new Highlight();
    document.body.onscrollend = null;`;
  const { status, stderr, named } = check(t, { "web/page/new.js": script });
  assert.equal(status, 1);
  const idle = "requestIdleCallback";
  assert.deepEqual(named, ["canParse", "showPopover", "toArray", "groupBy", idle, idle, "Highlight", "onscrollend"]);
  assert.match(stderr, /web\/page\/new.js:2: `showPopover` .* Safari 16.4 \(came in 17\)/);
});

test("what is guarded, prefixed, optional or only named alike passes", (t) => {
  const { status, stderr } = check(t, {
    "static/site.css": `@supports (field-sizing:content){a{field-sizing:content}}
      b:has(i){-webkit-hyphens:auto;hyphens:auto;text-wrap:balance;text-decoration:underline}`,
    "web/page/old.js": "const own = { showPopover() {} }, Highlight = [1].at(0); own.showPopover(Highlight);",
  });
  assert.deepEqual([status, stderr], [0, ""]);
});

test("the README must name the same versions", (t) => {
  const { status, stderr } = check(t, { "README.md": "Any browser will do." });
  assert.equal(status, 1);
  assert.match(stderr, /README.md does not name .*\n {2}help: write "Chrome \d+, .* or iOS/);
});

test("a text-decoration shorthand becomes longhands, in whatever order it is written", async () => {
  const { lower } = await import("../web/lower.js");
  assert.equal(
    lower("a{text-decoration:2px var(--x) underline wavy overline!important}"),
    "a{text-decoration:underline overline!important;text-decoration-style:wavy!important;" +
      "text-decoration-color:var(--x)!important;text-decoration-thickness:2px!important}",
  );
});
