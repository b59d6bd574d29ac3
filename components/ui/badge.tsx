import { clsx } from "clsx";
import type { ComponentProps } from "react";
import { type Tone, toneClasses } from "./notice";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }) {
  return (
    <span
      className={clsx(
        "inline-flex items-center gap-1 rounded-full px-2.5 py-1 text-xs font-semibold [&_svg]:size-3.5",
        toneClasses[tone],
        className,
      )}
      {...props}
    />
  );
}
