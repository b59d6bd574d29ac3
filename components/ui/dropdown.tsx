"use client";

import { clsx } from "clsx";
import { usePathname } from "next/navigation";
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useRef } from "react";
import { buttonClasses } from "./button";

interface DropdownProps {
  summary: ReactNode;
  className?: string;
  /** Links. */
  children: ReactNode;
}

/** A short list of links under a button. Being a `<details>`, it opens without JavaScript. */
export function Dropdown({ summary, className, children }: DropdownProps) {
  const details = useRef<HTMLDetailsElement>(null);
  useDismiss(details, () => details.current?.removeAttribute("open"));
  return (
    <details key={usePathname()} ref={details} className={clsx("relative", className)}>
      <summary className={buttonClasses({ variant: "quiet", size: "small", className: "list-none" })}>
        {summary}
      </summary>
      <div
        className={clsx(
          "absolute right-0 z-40 mt-2 grid w-56 rounded-2xl border border-line bg-surface p-2 shadow-float",
          "*:flex *:items-center *:justify-between *:rounded-lg *:px-3 *:py-2.5 *:font-medium *:hover:bg-sunken",
        )}
      >
        {children}
      </div>
    </details>
  );
}

/** Calls `dismiss` when the pointer or the focus goes outside an element, or on Escape. */
function useDismiss(element: RefObject<HTMLElement | null>, dismiss: () => void): void {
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
