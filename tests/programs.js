// Where the debug binary and the browsers are.

const fs = require("node:fs");
const path = require("node:path");

const repository = path.join(__dirname, "..");
const binary = path.resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug", "rollbook");

function find(...names) {
  const places = names.flatMap((name) =>
    process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
  );
  return places.find((place) => fs.existsSync(place));
}

const findBrowser = () =>
  process.env.ROLLBOOK_BROWSER ?? find("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
const findFirefox = () => find("firefox-esr", "firefox");

module.exports = { binary, findBrowser, findFirefox, repository };
