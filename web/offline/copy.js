// The control that saves the book for offline reading, tells how that is going, and removes the copy.

import { make } from "../page/dom.js";
import { root } from "../page/load.js";

const scope = new URL(root || ".", location.href).href;
const workers = navigator.serviceWorker;
const note = make("p", { "aria-live": "polite" });

/** A book in a folder above this one has a wider scope, and is none of this book's business. */
async function registration() {
  const found = await workers.getRegistration(scope);
  return found?.scope === scope ? found : undefined;
}

/** @type {(button: HTMLButtonElement, isSaved: boolean, words: string) => void} */
function show(button, isSaved, words) {
  button.textContent = isSaved ? WORDS.remove_offline : WORDS.save_offline;
  button.onclick = () => (isSaved ? remove : save)(button);
  note.textContent = words;
}

/** @param {HTMLButtonElement} button */
export async function save(button) {
  button.onclick = null;
  button.after(note);
  note.textContent = WORDS.saving_offline;
  workers.onmessage = ({ data }) =>
    data.scope === scope && !button.onclick && (note.textContent = `${WORDS.saving_offline} ${data.percent}%`);
  try {
    const { installing, waiting, active } = await workers.register(`${scope}service-worker.js`, {
      updateViaCache: "none",
    });
    const worker = installing ?? waiting ?? active;
    while (worker?.state !== "activated") {
      if (!worker || worker.state === "redundant") throw new Error("the edition is not whole");
      await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
    }
    show(button, true, WORDS.saved_offline);
  } catch {
    show(button, false, WORDS.not_saved_offline);
  }
}

/** @param {HTMLButtonElement} button */
async function remove(button) {
  await (await registration())?.unregister();
  // worker.js names its caches so.
  await Promise.all(
    (await caches.keys()).filter((name) => name.startsWith(`rollbook ${scope} `)).map((name) => caches.delete(name)),
  );
  show(button, false, WORDS.removed_offline);
}

/**
 * For a page that a worker has served.
 * @param {HTMLButtonElement} button
 */
export async function resume(button) {
  const saved = await registration();
  if (!saved?.active) return;
  button.after(note);
  show(button, true, WORDS.saved_offline);
  workers.oncontrollerchange = () => (note.textContent = WORDS.new_edition);
  // Without a connection the saved edition simply stays.
  saved.update().catch(() => {});
}
