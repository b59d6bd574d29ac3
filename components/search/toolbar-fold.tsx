import { clsx } from "clsx";
import type { ReactNode } from "react";

interface ToolbarFoldProps {
  summary: ReactNode;
  /** Marks the button of a choice that has been made. */
  isSet?: boolean;
  open?: boolean;
  children: ReactNode;
}

/** A button in a wrapping flex row, whose panel opens below the whole row, also without JavaScript. */
export function ToolbarFold({ summary, isSet, open, children }: ToolbarFoldProps) {
  return (
    <details open={open} className="toolbar-fold">
      <summary
        className={clsx(
          "inline-flex min-h-10 list-none items-center gap-1.5 rounded-full border px-3.5 py-1 text-sm font-semibold transition-colors hover:border-ink",
          "in-open:ring-1 in-open:ring-ink [&_svg]:size-4 [&_svg]:shrink-0",
          isSet ? "border-accent bg-accent-soft" : "border-line-strong bg-surface",
        )}
      >
        {summary}
      </summary>
      <div className="order-1 w-full rounded-2xl border border-line bg-surface p-4 shadow-card sm:p-6">
        {children}
      </div>
    </details>
  );
}
