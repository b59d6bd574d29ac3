import Link from "next/link";
import type { ComponentProps } from "react";

/** One of a row of short alternatives. */
export function ChipLink(props: ComponentProps<typeof Link>) {
  return (
    <Link
      prefetch={false}
      className="inline-flex min-h-10 items-center gap-1.5 rounded-full border border-line bg-surface px-3.5 py-1 text-sm font-semibold text-ink transition-colors hover:border-ink [&_svg]:size-4 [&_svg]:shrink-0"
      {...props}
    />
  );
}
