"use client";

import { type ReactNode, useEffect, useRef, useState } from "react";
import { buttonClasses } from "@/components/ui/button";
import { JumpLink } from "@/components/ui/jump-link";

interface BookingBarProps {
  /** The id of the booking panel. */
  panelId: string;
  total: string;
  totalFor?: string;
  stay: ReactNode;
  label: string;
}

/** Keeps the price and the way to the form under a phone's thumb while the panel is out of sight. */
export function BookingBar({ panelId, total, totalFor, stay, label }: BookingBarProps) {
  const [seesPanel, setSeesPanel] = useState(false);
  const own = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const panel = document.getElementById(panelId);
    if (!panel) return;
    // The panel's heading, just over the screen's lower edge, does not yet show a price.
    const observer = new IntersectionObserver(
      (changes) => setSeesPanel(changes.at(-1)?.isIntersecting ?? false),
      { rootMargin: "-15% 0px -45% 0px" },
    );
    observer.observe(panel);
    const bar = own.current;
    return () => {
      observer.disconnect();
      // A spot that was taken meanwhile loses bar and form at once. The panel says why, but has shrunk out of sight.
      if (!bar?.isConnected && document.activeElement === document.body) {
        panel.focus();
        panel.scrollIntoView({ block: "nearest" });
      }
    };
  }, [panelId]);

  return (
    <div
      ref={own}
      className={`sticky bottom-0 z-20 -mx-4 sm:-mx-6 flex items-center justify-between gap-4 border-y border-line bg-surface px-4 py-3 sm:px-6 lg:hidden ${seesPanel ? "invisible" : ""}`}
    >
      <p className="min-w-0 text-sm text-muted">
        <span className="block">
          <strong className="text-xl/6 font-extrabold tracking-tight text-ink">{total}</strong> {totalFor}
        </span>{" "}
        {stay}
      </p>
      <JumpLink to={panelId} className={buttonClasses({ className: "shrink-0" })}>
        {label}
      </JumpLink>
    </div>
  );
}
