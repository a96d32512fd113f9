// Puts whatever scrolls sideways within reach of the keyboard.

import { all } from "./dom.js";

const observer = new ResizeObserver((entries) => {
  const measured = entries.map(({ target }) => ({ target, isWide: target.scrollWidth > target.clientWidth + 1 }));
  for (const { target, isWide } of measured) {
    if (isWide) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/** @param {ParentNode} within */
export function exposeWideTables(within) {
  for (const box of all(".scroll, .text table:not(.scroll > *)", within)) observer.observe(box);
}
