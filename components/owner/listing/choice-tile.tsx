import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { ChoiceInput } from "@/components/ui/fields";

export function ChoiceGroup({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-2 text-sm font-semibold">{legend}</legend>
      <div className="grid grid-cols-2 gap-2.5">{children}</div>
    </fieldset>
  );
}

/** A radio button or checkbox the size of a thumb. */
export function ChoiceTile({
  icon: Icon,
  label,
  ...input
}: ComponentProps<"input"> & { icon: LucideIcon; label: string }) {
  return (
    <label className="grid min-w-0 cursor-pointer grid-cols-[1fr_auto] content-start gap-2 rounded-2xl border border-line-strong p-3.5 transition-colors hover:border-ink has-checked:border-accent has-checked:bg-accent-soft has-checked:ring-1 has-checked:ring-accent">
      <Icon className="size-7 text-accent" strokeWidth={1.5} />
      <ChoiceInput className="size-5" {...input} />
      <span className="col-span-2 hyphens-auto font-semibold leading-tight">{label}</span>
    </label>
  );
}
