import { ChevronDown } from "lucide-react";
import type { ComponentProps } from "react";

/** A heading that unfolds. */
export function Disclosure({ title, children, ...props }: ComponentProps<"details"> & { title: string }) {
  return (
    <details className="group/fold rounded-2xl border border-line bg-surface" {...props}>
      <summary className="flex min-h-12 list-none items-center justify-between gap-3 rounded-2xl px-4 py-2 font-semibold">
        {title}
        <ChevronDown className="size-5 shrink-0 text-muted transition-transform group-open/fold:rotate-180" />
      </summary>
      <div className="space-y-4 px-4 pt-1 pb-4">{children}</div>
    </details>
  );
}
