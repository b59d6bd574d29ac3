"use client";

import { clsx } from "clsx";
import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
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
  // It shuts when the pointer or the focus goes elsewhere, and on Escape.
  useEffect(() => {
    function shut(event: Event) {
      const leaves =
        event instanceof KeyboardEvent
          ? event.key === "Escape"
          : !details.current?.contains(event.target as Node);
      if (leaves) details.current?.removeAttribute("open");
    }
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin", "keydown"])
      document.addEventListener(type, shut, { signal: listening.signal });
    return () => listening.abort();
  }, []);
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
