import Link from "next/link";
import type { ComponentProps } from "react";

/** One of a row of short alternatives. */
export function ChipLink(props: ComponentProps<typeof Link>) {
  return <Link prefetch={false} className="chip [&_svg]:size-4 [&_svg]:shrink-0" {...props} />;
}
