"use client";

import { useEffect } from "react";

/** Whoever presses Back may have lost the right to these. The pass is meant to stay on the device. */
const privatePages = /^\/\w+\/(staff|owner|account|connect)(\/|$)/;
/** From these she leaves to pay, and her hold may end meanwhile. */
const checkoutPages = /^\/\w+\/(spots|checkout)\//;

function watchReturns(): () => void {
  const stop = new AbortController();
  const options = { capture: true, signal: stop.signal };
  const isPrivate = () => privatePages.test(location.pathname);

  // A link to an anchor adds a history entry without Next's state. Back to it would change only the address.
  let stateAtClick: unknown = null;
  addEventListener(
    "click",
    () => {
      stateAtClick = history.state;
    },
    options,
  );
  addEventListener(
    "popstate",
    ({ state }) => {
      if (!state && location.hash) history.replaceState(stateAtClick, "");
    },
    options,
  );
  // Next would draw the page from memory. A link to an anchor fires this event too, without a state.
  addEventListener(
    "popstate",
    (event) => {
      if (!event.state || !isPrivate()) return;
      event.stopImmediatePropagation();
      // A reload keeps the position, which the browser restores after this event, on the page that is still drawn.
      // So that page must be long enough, and empty: a browser would look for the same element, such as the footer.
      document.documentElement.style.minHeight = "1000000px";
      document.body.hidden = true;
      setTimeout(() => location.reload());
    },
    options,
  );
  // A browser may freeze a whole page and bring it back, even one that was sent with `no-store`.
  addEventListener(
    "pagehide",
    ({ persisted }) => {
      if (persisted && isPrivate()) document.body.hidden = true;
    },
    options,
  );
  addEventListener(
    "pageshow",
    ({ persisted }) => {
      if (persisted && (isPrivate() || checkoutPages.test(location.pathname))) location.reload();
    },
    options,
  );
  return () => stop.abort();
}

/** Makes Back and Forward ask the server again for a page that must not be shown from memory. */
export function FreshOnReturn() {
  useEffect(watchReturns, []);
  return null;
}
