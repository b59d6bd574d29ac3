import { clsx } from "clsx";
import type { ReactNode } from "react";

/** Labels on the left, their values on the right. */
export function Rows({
  rows,
  className,
}: {
  rows: { label: string; value: ReactNode }[];
  className?: string;
}) {
  return (
    <dl className={clsx("space-y-2", className)}>
      {rows.map(({ label, value }) => (
        <div key={label} className="flex justify-between gap-4">
          <dt className="text-muted first-letter:uppercase">{label}</dt>
          <dd className="text-right font-medium tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
