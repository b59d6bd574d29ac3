"use client";

import Link from "next/link";
import { useLocale } from "next-intl";
import { type CarriedSearch, searchPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import type { Place } from "@/lib/places/place";
import { useChosenStay } from "./chosen-stay";
import { PlaceIcon } from "./place-icon";

interface SearchLinksProps {
  places: [name: string, kind: Place["kind"]][];
  stay?: Stay;
  now: Date;
  options?: CarriedSearch;
}

/** Each searches a place for the stay that the page's form shows. */
export function SearchLinks({ places, stay, now, options }: SearchLinksProps) {
  const language = useLocale();
  const shown = useChosenStay(now) ?? stay;
  return (
    <ul className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      {places.map(([name, kind]) => (
        <li key={name} className="grid">
          <Link
            href={searchPath(language, name, shown, options)}
            prefetch={false}
            className="flex gap-3 max-sm:flex-col max-sm:text-[0.9375rem] sm:items-center rounded-2xl border border-line bg-surface p-3 font-semibold transition hover:border-line-strong hover:shadow-card"
          >
            <PlaceIcon kind={kind} />
            {name}
          </Link>
        </li>
      ))}
    </ul>
  );
}
