// Waits for the reader to want search, a preview or an offline copy, and only then loads it.

(() => {
  const { make, all } = Page;
  /** @param {string} names */
  const load = (names) => Promise.all(names.split(" ").map((name) => Page.load(`static/${name}`)));

  // The box is made here, so that nothing typed is lost while the rest loads.
  const input = make("input", { type: "search", "aria-label": WORDS.search, placeholder: WORDS.search_hint, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const close = make("button", {}, WORDS.close);
  const note = make("p", { class: "note", "aria-live": "polite" });
  const dialog = make("dialog", { class: "search", "aria-label": WORDS.search }, make("div", { class: "bar" }, input, close), note);
  const opener = make("button", { class: "find", "aria-label": WORDS.search, title: `${WORDS.search} (/)`, "aria-keyshortcuts": "/" });

  function search() {
    if (!dialog.isConnected) document.body.append(dialog);
    dialog.showModal();
    input.select();
    load("search.css shards.js fold.js query.js excerpt.js search.js").then(() => Search.start(dialog, input, note), () => (note.textContent = WORDS.not_loaded));
  }

  opener.onclick = search;
  close.onclick = () => dialog.close();
  all(".tools")[0]?.prepend(opener);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, [contenteditable]");
    if (event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey) search();
    // A search box would take the first Escape to empty itself.
    else if (event.key === "Escape" && dialog.open) dialog.close();
    else return;
    event.preventDefault();
  });

  /** @param {Event} event */
  function glance(event) {
    const link = event.target instanceof Element && event.target.closest(":is(.text, .referrers) a[href]:not(.anchor)");
    const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
    if (!(link instanceof HTMLAnchorElement) || link.origin !== new URL(location.href).origin || isTouch || !link.matches(":hover, :focus-visible")) return;
    load("glance.css checksum.js shards.js glance.js").then(() => Glance.show(link), () => {});
  }

  addEventListener("pointerover", glance);
  addEventListener("focusin", glance);

  if (location.protocol === "file:" || "preview" in document.documentElement.dataset) {
    all("link[rel=manifest]")[0]?.remove();
  } else if (navigator.serviceWorker) {
    const button = make("button", {}, WORDS.save_offline);
    button.onclick = () => load("offline.js").then(() => Offline.save(button), () => (button.textContent = WORDS.not_saved_offline));
    all(".appendix")[0]?.append(make("li", { class: "offline" }, button));
    if (navigator.serviceWorker.controller) load("offline.js").then(() => Offline.resume(button), () => {});
  }
})();
