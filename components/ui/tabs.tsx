"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { useEffect, useRef } from "react";
import { Container } from "./page";

interface Tab {
  href: string;
  label: string;
  /** Of what waits there. */
  count?: number;
}

/** The pages of the owner area or of the staff console. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const path = usePathname();
  const current = tabs.findLast(({ href }) => `${path}/`.startsWith(`${href}/`))?.href;
  const list = useRef<HTMLUListElement>(null);

  useEffect(() => {
    const tab = list.current?.querySelector<HTMLElement>(`[href="${current}"]`);
    if (tab) list.current?.scrollTo({ left: tab.offsetLeft - 64 });
  }, [current]);

  // The listing steps have the screen to themselves.
  if (path.includes("/owner/listings/")) return null;
  return (
    <nav aria-label={label} className="border-b border-line print:hidden">
      <Container>
        <ul ref={list} className="relative -mx-4 flex overflow-x-auto px-1 sm:-mx-3 sm:px-0">
          {tabs.map(({ href, label, count = 0 }) => (
            <li key={href} className="shrink-0">
              <Link
                href={href}
                prefetch={false}
                aria-current={href === current ? "page" : undefined}
                className="mx-3 block border-b-2 border-transparent py-3 font-semibold text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
              >
                {label}{" "}
                {count > 0 && (
                  <span className="rounded-full bg-warning-soft px-2 py-0.5 text-xs text-warning">
                    {count}
                  </span>
                )}
              </Link>
            </li>
          ))}
        </ul>
      </Container>
    </nav>
  );
}
