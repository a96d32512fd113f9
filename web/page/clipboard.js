// Copies text for the reader.

import { make } from "./dom.js";

/**
 * Copies text, and gives what to tell the reader. Where the browser refuses, that is the text to copy by hand.
 * @type {(text: string) => Promise<Node | string>}
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return WORDS.copied;
  } catch {
    const box = make("textarea", { readonly: true }, text);
    box.onfocus = () => box.select();
    return make("label", { class: "by-hand" }, WORDS.copy_by_hand, box);
  }
}
