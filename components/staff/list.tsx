import type { ReactNode } from "react";

/** A card of `<li>` rows. Without any it takes no room. */
export function List({ children }: { children: ReactNode }) {
  return (
    <ul className="stale-while-busy divide-y divide-line overflow-hidden rounded-2xl border border-line bg-surface *:px-4 *:py-4 empty:hidden sm:*:px-6">
      {children}
    </ul>
  );
}
