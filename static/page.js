// The frame around the text: the menu, the theme switch, heading links and the outline.

/** What every script on a page needs. */
const Page = (() => {
  const html = document.documentElement;
  /** The way to the site's root. */
  const root = html.dataset.root ?? "";
  /** @type {Map<string, Promise<void>>} */
  const loading = new Map(Array.from(document.scripts, (script) => [`${script.getAttribute("src")}`.slice(root.length), Promise.resolve()]));

  /**
   * Makes an element. Strings become text, never markup.
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string | number | boolean | null | undefined>} [attributes]
   * @param {...(Node | string)} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  function make(tag, attributes = {}, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
    }
    element.append(...children);
    return element;
  }

  /**
   * @param {string} selector
   * @param {ParentNode} [within]
   * @returns {HTMLElement[]}
   */
  function all(selector, within = document) {
    return Array.from(within.querySelectorAll(selector));
  }

  /**
   * Loads a script or style sheet of the site, unless the page has it already. Unlike `fetch`, this works from a file.
   * @param {string} path from the site's root
   * @returns {Promise<void>}
   */
  function load(path) {
    const promise = loading.get(path) ?? new Promise((resolve, reject) => {
      const script = path.endsWith(".css") ? make("link", { rel: "stylesheet", href: root + path }) : make("script", { src: root + path });
      script.onload = () => resolve();
      script.onerror = () => {
        loading.delete(path);
        reject(new Error(`${path} did not load`));
      };
      document.head.append(script);
    });
    loading.set(path, promise);
    return promise;
  }

  function addMenu() {
    const menu = make("button", { class: "menu", "aria-expanded": "false", "aria-controls": "site.sidebar" }, WORDS.menu);
    all(".masthead .menu")[0]?.replaceWith(menu);
    /** @param {boolean} isOpen */
    const show = (isOpen) => {
      html.classList.toggle("menu-open", isOpen);
      menu.setAttribute("aria-expanded", String(isOpen));
      for (const covered of all("main, .imprint")) covered.inert = isOpen;
    };
    menu.onclick = () => show(!html.classList.contains("menu-open"));
    addEventListener("keydown", (event) => event.key === "Escape" && show(false));
    matchMedia("(max-width: 52em)").addEventListener("change", () => show(false));
    for (const sidebar of all(".sidebar")) {
      sidebar.onclick = (event) => event.target instanceof HTMLAnchorElement && show(false);
      sidebar.scrollTop = (all("[aria-current]", sidebar)[0]?.offsetTop ?? 0) - sidebar.clientHeight / 2;
    }
  }

  function addThemeSwitch() {
    const button = make("button", { class: "theme", "aria-label": WORDS.theme, title: WORDS.theme });
    button.onclick = () => {
      const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      const other = (html.dataset.theme || usual) === "dark" ? "light" : "dark";
      html.dataset.theme = other;
      Saved.set("theme", other === usual ? null : other);
    };
    all(".tools")[0]?.append(button);
  }

  function addHeadingLinks() {
    for (const heading of all(".text :is(h2, h3, h4, h5, h6)[id]")) {
      // The outline offers these to the keyboard, and a screen reader hears each heading's own words alone.
      heading.append(make("a", { class: "anchor", href: `#${encodeURIComponent(heading.id)}`, title: WORDS.link_to_section, tabindex: -1, "aria-hidden": "true" }));
    }
  }

  // Marks the section that is being read, wherever the navigation lists it.
  function followReading() {
    const links = all(".outline a, .sidebar a").filter((link) => link instanceof HTMLAnchorElement && link.hash && link.pathname === location.pathname);
    const headings = links.map((link) => document.getElementById(decodeURIComponent(String(link.getAttribute("href")).split("#")[1])));
    /** @type {HTMLElement | undefined} */
    let current;
    addEventListener("scroll", () => {
      const passed = headings.filter((heading) => heading && heading.getBoundingClientRect().top < innerHeight / 4);
      current?.removeAttribute("aria-current");
      current = links[passed.length - 1];
      current?.setAttribute("aria-current", "location");
    }, { passive: true });
  }

  // What scrolls sideways must be within reach of the keyboard.
  function exposeWideTables() {
    const observer = new ResizeObserver((entries) => {
      const measured = entries.map(({ target }) => ({ target, isWide: target.scrollWidth > target.clientWidth + 1 }));
      for (const { target, isWide } of measured) {
        if (isWide) target.setAttribute("tabindex", "0");
        else target.removeAttribute("tabindex");
      }
    });
    for (const box of all(".scroll, .text table:not(.scroll > *)")) observer.observe(box);
    return observer;
  }

  addMenu();
  addThemeSwitch();
  addHeadingLinks();
  followReading();
  const wideTables = exposeWideTables();
  return { root, make, all, load, wideTables };
})();
