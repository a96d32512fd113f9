// Runs before the first paint, so that the page never flashes in the wrong theme or layout.

import * as Saved from "../store/saved.js";

document.documentElement.classList.add("scripted");
document.documentElement.dataset.theme = Saved.get("theme") ?? "";
