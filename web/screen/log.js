// The screen's log of results, which can be copied as Markdown.

import { copyText } from "../page/clipboard.js";
import { all, make } from "../page/dom.js";
import * as Log from "../store/log.js";
import * as Saved from "../store/saved.js";
import { fullName, loadDetails } from "./catalogue.js";

/** @import { LogEntry } from "../store/types.js" */

/**
 * A list item for each result, with its trail nested under it.
 * @param {LogEntry[]} entries
 */
function markdown(entries) {
  /** @param {string} text */
  const escaped = (text) => text.replace(/[\\`*_[\]<>&~#|]/g, "\\$&").replace(/^(\d*)([-+.)])(?=\s|$)/, "$1\\$2");
  /** @param {string} line */
  const nested = (line) => {
    const [lead] = /^( *→ )?/.exec(line) ?? [""];
    return `\n  ${" ".repeat(Math.max(lead.length - 2, 0))}- ${escaped(line.slice(lead.length))}`;
  };
  const items = entries.map(({ title, text }) => {
    const [first, ...rest] = text.split("\n");
    return `- **${escaped(title.trim())}:** ${escaped(first)}${rest.map(nested).join("")}\n`;
  });
  return items.join("");
}

/** @param {HTMLElement} section */
function addLog(section) {
  const [copyButton, clear, note, list] = all("button, p, ol", section);
  const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
  /** @param {LogEntry} entry */
  const item = ({ title, text, time }) => {
    const parts = text.split(/( \[[^[\]]*]$)/m).map((part, index) => (index % 2 ? make("small", {}, part) : part));
    return make(
      "li",
      {},
      make("b", {}, title),
      " ",
      make("time", { datetime: new Date(time).toISOString() }, clock.format(time)),
      make("div", {}, ...parts),
    );
  };
  let details = new Map();
  const named = () => Log.entries().map((entry) => ({ ...entry, title: fullName(entry.title, details.get(entry.id)) }));
  function show() {
    const entries = named();
    list.replaceChildren(...entries.map(item).reverse());
    list.tabIndex = entries.length ? 0 : -1;
    note.textContent = entries.length ? "" : WORDS.log_empty;
    copyButton.hidden = clear.hidden = !entries.length;
  }
  copyButton.onclick = async () => note.replaceChildren(await copyText(markdown(named())));
  clear.onclick = () => {
    Log.clear();
    list.focus();
  };
  async function follow() {
    show();
    if (details.size || !Log.entries().some(({ id }) => id)) return;
    details = await loadDetails();
    show();
  }
  Saved.subscribe("log", follow);
  follow();
}

/**
 * On a narrow screen the dice box is docked at the foot of the window, and this button opens the log above it.
 * @param {HTMLElement} section
 */
function addToggle(section) {
  const toggle = make("button", { class: "log-toggle", "aria-expanded": "false" }, WORDS.log);
  toggle.onclick = () => (toggle.ariaExpanded = `${toggle.ariaExpanded !== "true"}`);
  section.parentElement?.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || toggle.ariaExpanded !== "true") return;
    toggle.ariaExpanded = "false";
    toggle.focus();
  });
  section.before(toggle);
}

all(".log").forEach(addLog);
all(".side > .log").forEach(addToggle);
