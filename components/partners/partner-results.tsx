import { LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { Suspense } from "react";
import { Badge } from "@/components/ui/badge";
import type { PartnerSearch } from "@/lib/partners/search-partners";
import type { SearchResult } from "@/lib/search/search-result";
import { PartnerCard } from "./partner-card";

/** Each partner's spots stream in by themselves, so a slow one holds up nothing else. */
export function PartnerResults({
  searches,
  filters,
}: {
  searches: PartnerSearch[];
  filters: SearchResult["filters"];
}) {
  const t = useTranslations("partners");
  const hasFilters = Object.values(filters).flat().some(Boolean);
  return searches.map((search) => (
    <Suspense
      key={search.partner}
      fallback={
        <p role="status" className="flex items-center gap-2 pt-4 text-sm text-muted noscript:hidden">
          <LoaderCircle className="size-4 motion-safe:animate-spin" />
          {t("looking", { partner: search.partner })}
        </p>
      }
    >
      <PartnerSection {...search} hasFilters={hasFilters} />
    </Suspense>
  ));
}

async function PartnerSection({
  partner,
  spots: coming,
  hasFilters,
}: PartnerSearch & { hasFilters: boolean }) {
  const [t, spots] = await Promise.all([getTranslations("partners"), coming]);
  if (spots.length === 0) return null;
  const title = t("title", { partner });
  return (
    <section aria-label={title} className="space-y-4 border-t border-line pt-6">
      <div className="space-y-1">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <h2 className="min-w-0 text-xl font-bold tracking-tight">{title}</h2>
          <Badge>{t("badge")}</Badge>
        </div>
        <p className="text-sm text-muted">
          {t("note", { partner })} {hasFilters && t("unfiltered")}
        </p>
      </div>
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(20rem,100%),1fr))] gap-3">
        {spots.map((spot) => (
          <PartnerCard key={spot.id} spot={spot} partner={partner} />
        ))}
      </ul>
    </section>
  );
}
