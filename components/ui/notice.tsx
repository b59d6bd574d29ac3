import { clsx } from "clsx";
import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ComponentProps } from "react";

export const toneClasses = {
  neutral: "bg-sunken text-ink",
  success: "bg-accent-soft text-accent-strong",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
};

export type Tone = keyof typeof toneClasses;

const icons = { neutral: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

export function Notice({
  tone = "neutral",
  title,
  className,
  children,
  ...props
}: ComponentProps<"div"> & { tone?: Tone }) {
  const Icon = icons[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={clsx("flex gap-3 rounded-xl p-4 text-[0.9375rem]", toneClasses[tone], className)}
      {...props}
    >
      <Icon className="mt-px size-5 shrink-0" />
      <div className="min-w-0 flex-1 space-y-1">
        {title && <p className="font-bold">{title}</p>}
        {children}
      </div>
    </div>
  );
}
