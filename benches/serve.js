// Times how long a save takes to be served, by rollbook and by Hugo, and counts failed requests.
//
//     cargo build --release && node benches/serve.js [PAGES]

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { writeBook } = require("./book.js");

const ROLLBOOK = path.join(__dirname, "..", "target", "release", "rollbook");
const SAVES = 15;

async function freePort() {
  const server = net.createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Asks for the page until it has these words, and gives the number of requests that failed. */
async function until(url, words) {
  const deadline = Date.now() + 60_000;
  for (let failed = 0; Date.now() < deadline; await sleep(5)) {
    const text = await fetch(url)
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (text?.includes(words)) return failed;
    if (text === null) failed++;
  }
  throw new Error(`${url} never showed "${words}"`);
}

async function time(name, [program, ...words], file, page) {
  const port = await freePort();
  const server = spawn(program, [...words, "--port", port], { stdio: "ignore" });
  const url = `http://127.0.0.1:${port}/${page}`;
  const times = [];
  let failed = 0;
  try {
    await until(url, "<h1");
    for (let save = 0; save < SAVES; save++) {
      await sleep(700);
      const started = performance.now();
      fs.appendFileSync(file, `\nSaved ${save} times.\n`);
      failed += await until(url, `Saved ${save} times.`);
      times.push(Math.round(performance.now() - started));
    }
  } finally {
    server.kill();
  }
  times.sort((a, b) => a - b);
  console.log(`| ${name} | ${times[Math.floor(SAVES / 2)]} ms | ${times.at(-1)} ms | ${failed} |`);
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "rollbook-bench-"));
  const inside = (name) => path.join(folder, name);
  writeBook(Number(process.argv[2] ?? 300), folder);
  console.log("| Server | Median | Slowest | Failed requests |\n|---|---|---|---|");
  try {
    await time(
      "rollbook",
      [ROLLBOOK, "serve", inside("plain")],
      inside("plain/chapter-1/page-1.md"),
      "chapter-1/page-1.html",
    );
    await time(
      "Hugo",
      ["hugo", "server", "--source", inside("hugo")],
      inside("hugo/content/chapter-1/page-1.md"),
      "chapter-1/page-1/",
    );
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

main();
