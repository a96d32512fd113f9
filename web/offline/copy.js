// The control that saves the book for offline reading, tells how that is going, and removes the copy.

import { make, outsideText } from "../page/dom.js";
import { root } from "../page/load.js";

/** @import { CopyStatus, Question } from "./types.js" */

const scope = new URL(root || ".", location.href).href;
const workers = navigator.serviceWorker;
// A book's own template may have no place for it.
const [button = make("button")] = outsideText(".offline > button");
const note = make("p", { "aria-live": "polite" });
const reload = make("button", {}, WORDS.reload);
const close = make("button", {}, WORDS.close);
// It is outside the sidebar, which a phone keeps closed.
const notice = make("div", { class: "new-edition", role: "status" }, WORDS.new_edition, reload, close);
/** The worker tells how many per cent it has saved, and a page tells with null that it has changed the copy. */
const channel = new BroadcastChannel(scope);
let isSaving = false;

/** A book in a folder above this one has a wider scope, and is none of this book's business. */
async function registration() {
  const found = await workers.getRegistration(scope);
  return found?.scope === scope ? found : undefined;
}

/**
 * A worker is asked only once it has taken over, as it knows nothing of the copy before.
 * @type {(worker: ServiceWorker | null, question: Question) => Promise<CopyStatus>}
 */
async function ask(worker, question) {
  while (worker?.state !== "activated") {
    if (!worker || worker.state === "redundant") throw new Error("the edition is not whole");
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    worker.addEventListener("statechange", () => worker.state === "redundant" && reject(new Error("it was replaced")));
  });
}

/** @type {(isSaved: boolean, words: string) => void} */
function show(isSaved, words) {
  button.textContent = isSaved ? WORDS.remove_offline : WORDS.save_offline;
  button.onclick = isSaved ? remove : save;
  note.textContent = words;
}

/**
 * Waits for the copy that is being saved, and tells how that ended.
 * @param {Promise<ServiceWorkerRegistration>} registering
 */
async function finish(registering) {
  isSaving = true;
  button.onclick = null;
  note.textContent = WORDS.saving_offline;
  try {
    const { installing, waiting, active } = await registering;
    // A worker that was installed before does not install again, though its files may be gone.
    const { isWhole } = await ask(installing ?? waiting ?? active, "save");
    show(isWhole, isWhole ? WORDS.saved_offline : WORDS.not_saved_offline);
  } catch {
    show(false, WORDS.not_saved_offline);
  }
  isSaving = false;
  channel.postMessage(null);
}

async function register() {
  const registered = await workers.register(`${scope}service-worker.js`, { updateViaCache: "none" });
  // An earlier worker would ask for files that the host may have replaced.
  if (!registered.installing) await registered.update();
  return registered;
}

export const save = () => finish(register());

async function remove() {
  await (await registration())?.unregister();
  // worker.js names its caches so.
  await Promise.all(
    (await caches.keys()).filter((name) => name.startsWith(`rollbook ${scope} `)).map((name) => caches.delete(name)),
  );
  show(false, WORDS.removed_offline);
  channel.postMessage(null);
}

/** Shows the copy as it is now. Another page may have saved or removed it, and the browser may have cut it down. */
async function check() {
  const saved = await registration();
  if (isSaving) return;
  if (!saved) return button.onclick === remove ? show(false, "") : undefined;
  if (!saved.active) return finish(Promise.resolve(saved));
  const status = await ask(saved.active, "check").catch(() => undefined);
  if (!status || isSaving) return;
  if (status.isSaving && !status.isWhole) return finish(Promise.resolve(saved));
  show(status.isWhole, status.isWhole ? WORDS.saved_offline : WORDS.partly_saved_offline);
  if (status.isPageOld) document.body.append(notice);
}

/** For a page that opens while the book is saved, or is being saved. */
export async function resume() {
  check();
  // Without a connection the saved edition simply stays.
  (await registration())?.update().catch(() => {});
}

button.after(note);
reload.onclick = () => location.reload();
close.onclick = () => (notice.hidden = true);
channel.onmessage = (/** @type {MessageEvent<number | null>} */ { data: percent }) => {
  if (percent === null) check();
  else if (isSaving) note.textContent = `${WORDS.saving_offline} ${percent}%`;
};
workers.addEventListener("controllerchange", check);
document.addEventListener("visibilitychange", () => document.hidden || check());
