// Frees old layouts. The browser is slow to do so by itself, and they would double its memory.

/** `rollbook pdf` starts the browser with `gc` exposed. Only this flavour hands the memory back to the system. */
export const collect = () => Reflect.get(window, "gc")?.({ type: "major", execution: "sync", flavor: "last-resort" });

/** Once the pages are drawn, other processes write the PDF, and need the room. */
export function emptyAfterPrinting() {
  window.addEventListener("afterprint", () => {
    document.body.replaceChildren();
    // Asking for a size makes the browser let go of the last layout.
    document.body.getBoundingClientRect();
    collect();
    setTimeout(collect);
  });
}
