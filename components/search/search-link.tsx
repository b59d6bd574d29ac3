"use client";

import Link from "next/link";
import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import { type CarriedSearch, searchPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import { useChosenStay } from "./chosen-stay";

interface SearchLinkProps {
  destination: string;
  stay?: Stay;
  now: Date;
  options?: CarriedSearch;
  className?: string;
  children: ReactNode;
}

/** Searches a place for the stay that the page's form shows. */
export function SearchLink({ destination, stay, now, options, ...link }: SearchLinkProps) {
  const href = searchPath(useLocale(), destination, useChosenStay(now) ?? stay, options);
  return <Link href={href} prefetch={false} {...link} />;
}
