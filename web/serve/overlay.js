// Added to each page by `rollbook serve`, and never published: reloads after a save, and shows faults.

/**
 * @typedef {{ severity: string, message: string, file?: string, line?: number, hint?: string, excerpt?: string }} Finding
 */
const edition = Number(document.currentScript?.dataset.edition);
// Its own shadow tree keeps the book's styles out, whatever state they are in.
const overlay = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {Finding[]} faults */
function show(faults) {
  if (faults.length === 0) return overlay.replaceChildren();
  const hasErrors = faults.some((fault) => fault.severity === "error");
  const items = faults.map(({ severity, message, file, line, hint, excerpt }) =>
    make(
      "li",
      make("strong", `${severity}: ${message}`),
      ...(file ? [make("code", `${file}:${line}`)] : []),
      ...(excerpt ? [make("pre", excerpt)] : []),
      ...(hint ? [make("p", hint)] : []),
    ),
  );
  const panel = make(
    "details",
    make("summary", hasErrors ? "The book has errors" : "The book has warnings"),
    make("ul", ...items),
  );
  panel.toggleAttribute("open", hasErrors);
  panel.setAttribute("role", hasErrors ? "alert" : "group");
  overlay.replaceChildren(Object.assign(make("link"), { rel: "stylesheet", href: "/.rollbook/preview.css" }), panel);
}

async function follow() {
  let build = 0;
  for (;;) {
    // A browser allows a host only a few connections, so a hidden tab holds none.
    while (document.hidden)
      await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
    const hidden = new AbortController();
    const abort = () => hidden.abort();
    document.addEventListener("visibilitychange", abort);
    try {
      const news = await (await fetch(`/.rollbook/news?${build}`, { signal: hidden.signal })).json();
      if (news.edition !== edition) return location.reload();
      if (news.build !== build) show(news.faults);
      build = news.build;
    } catch {
      // The server may be restarting.
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    document.removeEventListener("visibilitychange", abort);
  }
}

follow();
