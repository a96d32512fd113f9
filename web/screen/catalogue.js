// All that can be pinned, under names that tell tables with one title apart.

import { load } from "../page/load.js";

/** @import { CatalogueEntry } from "../generated.js" */

/**
 * Undefined if it does not load.
 * @type {() => Promise<CatalogueEntry[] | undefined>}
 */
export const loadCatalogue = () =>
  load("static/rules/catalogue.js").then(
    () => CATALOGUE,
    () => undefined,
  );

/** @type {(title: string, detail?: string) => string} */
export const fullName = (title, detail) => (detail ? `${title} · ${detail}` : title);

/** @type {Map<string | undefined, string> | undefined} */
let details;

/** What tells each id from others with its title. Empty if the catalogue does not load. */
export async function loadDetails() {
  const entries = await loadCatalogue();
  if (entries) details ??= new Map(entries.map(([id, , , , detail]) => [id, detail]));
  return details ?? new Map();
}
