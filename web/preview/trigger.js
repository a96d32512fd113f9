// Waits for a link to get the pointer or the focus, and only then loads its preview.

import { load } from "../page/load.js";

/** @param {Event} event */
function preview(event) {
  const link = event.target instanceof Element && event.target.closest(":is(.text, .referrers) a[href]:not(.anchor)");
  const isTouch = event instanceof PointerEvent && event.pointerType === "touch";
  if (
    !(link instanceof HTMLAnchorElement) ||
    link.origin !== new URL(location.href).origin ||
    isTouch ||
    !link.matches(":hover, :focus-visible")
  )
    return;
  Promise.all([import("./card.js"), load("static/glance.css")]).then(
    ([{ show }]) => show(link),
    () => {},
  );
}

addEventListener("pointerover", preview);
addEventListener("focusin", preview);
