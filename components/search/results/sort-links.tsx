import { ArrowUpDown } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type SortOrder, sortOrders } from "@/lib/search/cursor";

export function SortLinks({ sort, pathWith }: { sort: SortOrder; pathWith: (changes: object) => string }) {
  const t = useTranslations("filters.sort");
  return (
    <nav aria-label={t("title")} className="flex items-center rounded-xl bg-sunken p-1 text-sm font-semibold">
      <ArrowUpDown className="mx-1.5 size-4 text-muted" />
      {sortOrders.map((order) => (
        <Link
          key={order}
          href={pathWith({ sort: order === "distance" ? null : order })}
          prefetch={false}
          aria-current={order === sort || undefined}
          className="rounded-lg px-3 py-1.5 text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:ring aria-[current]:ring-line-strong"
        >
          {t(order)}
        </Link>
      ))}
    </nav>
  );
}
