// The row under a form, for copying, sharing, printing and clearing it.

import { copyText } from "../page/clipboard.js";
import { make } from "../page/dom.js";
import * as Show from "../result/show.js";
import { program } from "../widgets/book.js";
import { button } from "./controls.js";
import { printCard } from "./index-card.js";

/** @import { FormRun } from "./run.js" */
/** @import { View } from "./types.js" */

/** @type {(run: FormRun, clear: () => void) => {node: HTMLElement, show: (view: View) => void}} */
export function tools(run, clear) {
  const { title, steps } = run.procedure;
  /** @type {View} */
  let view;
  const notice = make("span", { class: "notice", "aria-live": "polite" });
  /** @param {string} text */
  const copy = async (text) => notice.replaceChildren(await copyText(text));
  /** @type {(words: string, act: () => unknown) => HTMLElement} */
  const tool = (words, act) => button("tool", `${words}: ${title}`, () => (notice.replaceChildren(), act()), words);
  const copiers = [
    tool(WORDS.copy_text, () => copy(`${title}\n${Show.plain(view.events ?? [], program)}`)),
    tool(WORDS.copy_link, () => view.given && copy(run.link(view.given, view.until))),
  ];
  const printer = run.traits.generates ? tool(WORDS.print_card, () => printCard(view.events ?? [])) : "";
  const clearer = tool(WORDS.clear_form, clear);
  const node = make("div", { class: "form-tools" }, ...copiers, printer, clearer, notice);
  return {
    node,
    show(shown) {
      view = shown;
      for (const copier of copiers) copier.hidden = !view.events;
      // Clearing would leave a press half done.
      clearer.hidden = !!view.question;
      node.hidden = !steps.length || !(view.events || Object.keys(run.store.form.asks).length);
    },
  };
}
