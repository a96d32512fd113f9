// Says on the referee's screen when it cannot see what the book's other pages save.

import { all, make } from "../page/dom.js";

// Firefox gives each file an origin, and so a storage, of its own. Browsers that share one call it "file://".
if (location.protocol === "file:" && location.origin === "null")
  all("main h1")[0]?.after(make("p", { class: "callout", role: "note" }, WORDS.screen_per_file));
