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
  /** Pages with the same share one tab of that name, which opens the first and lists them all. */
  group?: string;
}

/** The pages of the owner area or of the staff console. */
export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const path = usePathname();
  const current = tabs.findLast(({ href }) => `${path}/`.startsWith(`${href}/`));
  const pagesOf = (tab: Tab) => (tab.group ? tabs.filter(({ group }) => group === tab.group) : [tab]);
  const open = current && pagesOf(current)[0]?.href;
  const marker = current?.group ? "true" : "page";
  const list = useRef<HTMLUListElement>(null);

  useEffect(() => {
    const tab = list.current?.querySelector<HTMLElement>(`[href="${open}"]`);
    if (tab) list.current?.scrollTo({ left: tab.offsetLeft - 64 });
  }, [open]);

  // The listing steps have the screen to themselves.
  if (path.includes("/owner/listings/")) return null;
  return (
    <nav aria-label={label} className="print:hidden">
      <div className="border-b border-line">
        <Container>
          <ul ref={list} className="relative -mx-4 flex overflow-x-auto px-1 sm:-mx-3 sm:px-0">
            {tabs
              .filter((tab) => tab === pagesOf(tab)[0])
              .map(({ href, label, group, count = 0 }) => (
                <li key={href} className="shrink-0">
                  <Link
                    href={href}
                    prefetch={false}
                    aria-current={href === open ? marker : undefined}
                    className="mx-3 block border-b-2 border-transparent py-3 font-semibold text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink"
                  >
                    {group ?? label}{" "}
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
      </div>
      {current?.group && (
        <Container>
          <ul aria-label={current.group} className="flex flex-wrap gap-2 pt-4">
            {pagesOf(current).map(({ href, label }) => (
              <li key={href}>
                <Link
                  href={href}
                  prefetch={false}
                  aria-current={href === current.href ? "page" : undefined}
                  className="block rounded-full border border-line px-3 py-2 text-sm font-semibold text-muted hover:text-ink aria-[current]:border-accent aria-[current]:bg-accent-soft aria-[current]:text-ink"
                >
                  {label}
                </Link>
              </li>
            ))}
          </ul>
        </Container>
      )}
    </nav>
  );
}
