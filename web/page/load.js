// Loads the site's scripts and style sheets when they are first wanted.

import { make } from "./dom.js";

/** The way to the site's root. */
export const root = document.documentElement.dataset.root ?? "";
/** @type {Map<string, Promise<void>>} */
const loading = new Map(
  Array.from(document.scripts, (script) => [`${script.getAttribute("src")}`.slice(root.length), Promise.resolve()]),
);

/**
 * Loads a script or style sheet of the site, unless the page has it already. Unlike `fetch`, this works from a file.
 * @param {string} path from the site's root
 * @returns {Promise<void>}
 */
export function load(path) {
  const promise =
    loading.get(path) ??
    new Promise((resolve, reject) => {
      const script = path.endsWith(".css")
        ? make("link", { rel: "stylesheet", href: root + path })
        : make("script", { src: root + path });
      script.onload = () => resolve();
      script.onerror = () => {
        loading.delete(path);
        reject(new Error(`${path} did not load`));
      };
      document.head.append(script);
    });
  loading.set(path, promise);
  return promise;
}

/**
 * What `web/build.js` puts in place of an `import()`.
 * @param {string[][]} stages the scripts to load, each stage after those that it imports from
 * @param {string} script the one that holds the module
 * @param {string} module
 */
export async function importFrom(stages, script, module) {
  for (const stage of stages) await Promise.all(stage.map((name) => rollbookModules[name] ?? load(`static/${name}`)));
  return rollbookModules[script][module];
}
