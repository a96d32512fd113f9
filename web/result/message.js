// Words that stand where a result would have.

import { make } from "../page/dom.js";

/** @type {(words: string) => HTMLElement} */
export const message = (words) =>
  make("div", { class: "trail", "data-widget": "result" }, make("span", { class: "said" }, words));
