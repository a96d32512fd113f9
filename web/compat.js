// Fails if the theme uses what one of the oldest browsers lacks: `node web/compat.js [REPOSITORY]`.

import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { OLDEST, OPTIONAL } from "./browsers.js";
import { STYLES } from "./bundles.js";
import { usesInScripts } from "./compat-scripts.js";
import { usesInStyles } from "./compat-styles.js";

/**
 * @typedef {object} Use
 * @property {string} key The feature's, in browser-compat-data.
 * @property {string} text How it is written.
 * @property {string} place
 * @property {string[]} [prefixes] Those that it is also written with.
 * @property {string} [help] What to write instead.
 */

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
// The data does not record that Firefox takes a percentage or a viewport unit there for 0.
data.css["relative-page-margins"] = { __compat: { support: { firefox: { version_added: false } } } };
const repository = path.resolve(process.argv[2] ?? path.join(path.dirname(fileURLToPath(import.meta.url)), ".."));
/** @type {(name: string) => string} */
const read = (name) => fs.readFileSync(path.join(repository, name), "utf8");
/** @type {(folder: string, ending: RegExp) => string[]} */
const filesIn = (folder, ending) =>
  fs
    .readdirSync(path.join(repository, folder), { recursive: true })
    .map((name) => name.replaceAll(path.sep, "/"))
    .filter((name) => ending.test(name));

/** @type {(version: string | false | undefined, oldest: string) => boolean} */
const isBy = (version, oldest) =>
  /\d/.test(version) && version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

/**
 * The oldest browsers that lack a feature, each with the version that brought it.
 * @type {(use: Use) => string[]}
 */
function lacking({ key, prefixes = [] }) {
  const support = key.split(".").reduce((within, name) => within?.[name], data)?.__compat?.support;
  if (!support || Object.keys(OPTIONAL).some((name) => `${key}.`.startsWith(`${name}.`))) return [];
  return Object.entries(OLDEST).flatMap(([browser, { name, version }]) => {
    if (!support[browser]) return [];
    const ways = [support[browser]].flat().filter((way) => !way.flags && !way.alternative_name);
    const usable = ways.filter(({ prefix }) => !prefix || prefixes.includes(prefix));
    if (usable.some((way) => isBy(way.version_added, version) && !isBy(way.version_removed, version))) return [];
    const prefix = ways.find((way) => way.prefix && isBy(way.version_added, version))?.prefix;
    const since = usable.find((way) => !way.version_removed)?.version_added;
    return `${name} ${version}${prefix ? ` (has it with ${prefix})` : since ? ` (came in ${since})` : ""}`;
  });
}

/** @type {(use: Use) => string[]} */
function mistakeIn(use) {
  const browsers = lacking(use);
  if (!browsers.length) return [];
  const remedy = use.key.startsWith("css.")
    ? "write it another way, or inside `@supports` after a fallback, and run `npm run build`"
    : "write it another way";
  const help = use.help ?? `${remedy}. If the page works without it, add "${use.key}" to OPTIONAL in web/browsers.js`;
  return [`${use.place}: \`${use.text}\` is missing from ${browsers.join(", ")}\n  help: ${help}`];
}

/** @type {(template: string) => string} */
const stylesIn = (template) =>
  [...template.matchAll(/<style[^>]*>(.*?)<\/style>/gs)]
    .map(([, css]) => css.replace(/\{%.*?%\}/g, "").replace(/\{\{.*?\}\}/g, "0"))
    .join("");

const uses = [
  ...filesIn("static", /\.css$/).flatMap((name) =>
    usesInStyles(read(`static/${name}`), STYLES[name] ? `web/${STYLES[name]}` : `static/${name}`),
  ),
  ...filesIn("templates", /\.html$/).flatMap((name) =>
    usesInStyles(stylesIn(read(`templates/${name}`)), `templates/${name}`),
  ),
  ...usesInScripts(
    filesIn("web", /\/.*\.js$|\.d\.ts$/).map((name) => path.join(repository, "web", name)),
    repository,
  ),
];
const mistakes = new Set(uses.flatMap(mistakeIn));

const names = Object.values(OLDEST).map(({ name, version }) => `${name} ${version}`);
const promise = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);
if (!read("README.md").replace(/\s+/g, " ").includes(promise))
  mistakes.add(`README.md does not name the browsers of web/browsers.js\n  help: write "${promise}"`);

for (const mistake of mistakes) console.error(mistake);
process.exitCode = mistakes.size ? 1 : 0;
