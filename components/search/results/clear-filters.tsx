"use client";

import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";

/** The link drops the filters in the address. What was ticked but never sent is only in the form. */
export function ClearFilters({ href, children }: { href: string; children: ReactNode }) {
  return (
    <ButtonLink
      href={href}
      prefetch={false}
      variant="quiet"
      onClick={({ currentTarget }) => currentTarget.closest("form")?.reset()}
    >
      {children}
    </ButtonLink>
  );
}
