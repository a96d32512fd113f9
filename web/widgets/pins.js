// What the reader has pinned to the referee's screen, and the button that pins.

import { all, make } from "../page/dom.js";
import * as Saved from "../store/saved.js";

export const pins = () => Saved.get("pins") ?? [];

/** @type {(id: string, isPinned: boolean) => void} */
export const setPinned = (id, isPinned) =>
  Saved.set("pins", isPinned ? [...new Set([...pins(), id])] : pins().filter((other) => other !== id));

/**
 * An icon that pins to the referee's screen. Its words show where `.pin span` is given room.
 * @param {string} id
 */
export function pinButton(id) {
  const attributes = {
    type: "button",
    class: "pin",
    title: WORDS.pin,
    "data-pin": id,
    "aria-pressed": `${pins().includes(id)}`,
  };
  const button = make("button", attributes, make("span", { class: "unseen" }, WORDS.pin));
  // It does what it shows, even where news of another tab's change has yet to arrive.
  button.onclick = () => setPinned(id, button.ariaPressed !== "true");
  return button;
}

Saved.subscribe("pins", () => {
  const ids = pins();
  for (const button of all("[data-pin]")) button.ariaPressed = `${ids.includes(`${button.dataset.pin}`)}`;
});
