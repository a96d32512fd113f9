// Links that show a result again.

import { all } from "../page/dom.js";
import { root } from "../page/load.js";
import { homeOf } from "./book.js";

const LINK_FORMAT = "1";

/**
 * The address that shows a result again. Undefined parameters are left out.
 * @type {(id: string, parameters: Record<string, string | number | undefined>) => string}
 */
export function linkTo(id, parameters) {
  const figure = all("[data-table], [data-procedure], [data-map]").find(({ dataset }) =>
    [dataset.table, dataset.procedure, dataset.map].includes(id),
  );
  const home = homeOf(id);
  const url = new URL(home ? root + home : `#${figure?.closest("[id]")?.id ?? ""}`, location.href);
  url.search = "";
  for (const [name, value] of Object.entries({ roll: id, seed: undefined, v: LINK_FORMAT, ...parameters })) {
    if (value !== undefined) url.searchParams.set(name, `${value}`);
  }
  return url.href;
}

/**
 * The parameters of the link that opened this page, if it is for this id and can be read. `seed` is digits.
 * @type {(id: string) => Record<string, string> | null}
 */
export function sharedLink(id) {
  const given = Object.fromEntries(new URLSearchParams(location.search));
  return given.roll === id && given.v === LINK_FORMAT && /^\d{1,20}$/.test(given.seed) ? given : null;
}
