import { type RefObject, useEffect, useEffectEvent } from "react";

/** Calls `dismiss` when the pointer or the focus goes outside an element, or on Escape. */
export function useDismiss(element: RefObject<HTMLElement | null>, dismiss: () => void): void {
  const onEvent = useEffectEvent((event: Event) => {
    const leaves =
      event instanceof KeyboardEvent
        ? event.key === "Escape"
        : !element.current?.contains(event.target as Node);
    if (leaves) dismiss();
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin", "keydown"]) {
      document.addEventListener(type, (event) => onEvent(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
}
