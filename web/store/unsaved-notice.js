// Tells the reader, for as long as it is so, that the browser is not keeping their changes.

import { make } from "../page/dom.js";
import * as Saved from "./saved.js";

const close = make("button", {}, WORDS.close);
const notice = make("div", { class: "unsaved", role: "alert" }, WORDS.not_saved, close);
close.onclick = () => (notice.hidden = true);

Saved.onSave((isAllSaved) => {
  if (isAllSaved) {
    notice.remove();
    notice.hidden = false;
  } else if (!notice.isConnected) document.body.append(notice);
});
