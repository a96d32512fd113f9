// Where the debug binary and a browser are.

const fs = require("node:fs");
const path = require("node:path");

const repository = path.join(__dirname, "..");
const binary = path.resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug", "rollbook");

function findBrowser() {
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const places = names.flatMap((name) =>
    process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
  );
  return process.env.ROLLBOOK_BROWSER ?? places.find((place) => fs.existsSync(place));
}

module.exports = { binary, findBrowser, repository };
