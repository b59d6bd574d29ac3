import { useLocale } from "next-intl";
import { formatStay } from "@/lib/core/format-stay";
import { type Cents, formatMoney } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";

/** A stay and the amount that is at stake. */
export function StaySummary({ title, stay, amount }: { title: string; stay: Stay; amount: Cents }) {
  const language = useLocale();
  return (
    <div className="flex w-full items-center justify-between gap-4 rounded-2xl bg-sunken p-4 text-left">
      <p className="min-w-0">
        <span className="block font-bold">{title}</span>{" "}
        <span className="text-sm text-muted">{formatStay(stay, language)}</span>
      </p>
      <strong className="shrink-0 text-2xl font-extrabold tracking-tight">
        {formatMoney(amount, language)}
      </strong>
    </div>
  );
}
