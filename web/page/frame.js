// The frame around the text: the menu, the theme switch, heading links and the outline.

import * as Saved from "../store/saved.js";
import { all, make, outsideText } from "./dom.js";
import { exposeWideTables } from "./wide-tables.js";

const html = document.documentElement;
const [sidebar] = outsideText(".sidebar");

function showCurrent() {
  if (sidebar) sidebar.scrollTop = (all("[aria-current]", sidebar).at(-1)?.offsetTop ?? 0) - sidebar.clientHeight / 3;
}

function addMenu() {
  const menu = make("button", { class: "menu", "aria-expanded": "false", "aria-controls": "site.sidebar" }, WORDS.menu);
  outsideText(".masthead .menu")[0]?.replaceWith(menu);
  /** @param {boolean} isOpen */
  const show = (isOpen) => {
    html.classList.toggle("menu-open", isOpen);
    menu.setAttribute("aria-expanded", String(isOpen));
    for (const covered of [...all("main"), ...outsideText(".imprint")]) covered.inert = isOpen;
    if (isOpen) showCurrent();
  };
  menu.onclick = () => show(!html.classList.contains("menu-open"));
  addEventListener("keydown", (event) => event.key === "Escape" && show(false));
  matchMedia("(max-width: 52em)").addEventListener("change", () => show(false));
  // A link to this page, such as a search result, loads nothing that would close the menu.
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && show(false));
  showCurrent();
}

// Where the outline has no room of its own, its list goes under the page's entry in the sidebar.
function placeOutline() {
  const [list] = outsideText(".outline > ul");
  if (!list || !sidebar) return;
  const [outline, [entry]] = [list.parentElement, all("[aria-current]", sidebar)];
  const narrow = matchMedia("(max-width: 78em)");
  const place = () => (!narrow.matches ? outline?.append(list) : entry ? entry.after(list) : sidebar.prepend(list));
  list.className = "sections";
  list.setAttribute("aria-label", WORDS.on_this_page);
  narrow.onchange = place;
  place();
}

function landOnTable() {
  // The link works without this, so a script that does not load is no news.
  if (location.hash.startsWith("#table."))
    import("../search/landing.js").then(
      ({ land }) => land(),
      () => {},
    );
}

function addThemeSwitch() {
  const button = make("button", { class: "theme", "aria-label": WORDS.theme, title: WORDS.theme });
  button.onclick = () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = (html.dataset.theme || usual) === "dark" ? "light" : "dark";
    Saved.set("theme", other === usual ? null : other);
  };
  Saved.subscribe("theme", () => (html.dataset.theme = Saved.get("theme") ?? ""));
  outsideText(".tools")[0]?.append(button);
}

function addHeadingLinks() {
  for (const heading of all(".text :is(h2, h3, h4, h5, h6)[id]")) {
    // The outline offers these to the keyboard, and a screen reader hears each heading's own words alone.
    heading.append(
      make("a", {
        class: "anchor",
        href: `#${encodeURIComponent(heading.id)}`,
        title: WORDS.link_to_section,
        tabindex: -1,
        "aria-hidden": "true",
      }),
    );
  }
}

// Marks the section that is being read, wherever the navigation lists it.
function followReading() {
  const links = outsideText(".outline a, .sidebar a").filter(
    (link) => link instanceof HTMLAnchorElement && link.hash && link.pathname === location.pathname,
  );
  const headings = links.map((link) =>
    document.getElementById(decodeURIComponent(String(link.getAttribute("href")).split("#")[1])),
  );
  /** @type {HTMLElement | undefined} */
  let current;
  addEventListener(
    "scroll",
    () => {
      const passed = headings.filter((heading) => heading && heading.getBoundingClientRect().top < innerHeight / 4);
      current?.removeAttribute("aria-current");
      current = links[passed.length - 1];
      current?.setAttribute("aria-current", "location");
    },
    { passive: true },
  );
}

// Most sites refuse to be shown in a frame, such as the one that itch.io puts the book in.
function openOutsideLinksApart() {
  for (const link of all("a[href^='http']")) link.setAttribute("target", "_blank");
}

if (top !== self) openOutsideLinksApart();
placeOutline();
addMenu();
addThemeSwitch();
addHeadingLinks();
followReading();
exposeWideTables(document);
addEventListener("load", landOnTable);
addEventListener("hashchange", landOnTable);
