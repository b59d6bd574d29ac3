import { ArrowUpRight, LoaderCircle } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { Suspense } from "react";
import { Badge } from "@/components/ui/badge";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import type { ShownSpot } from "@/lib/partners/photos";
import type { PartnerSearch } from "@/lib/partners/search-partners";
import type { SearchResult } from "@/lib/search/search-result";
import { IllustrationTag, PartnerPhoto } from "./partner-photo";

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

/** A row, unlike our own cards, so that nobody takes it for a spot that can be booked here. */
function PartnerCard({ spot, partner }: { spot: ShownSpot; partner: string }) {
  const t = useTranslations();
  const language = useLocale();
  const [photo] = spot.photos;
  const amount = spot.total ?? spot.dayPrice;
  return (
    <li className="group relative flex gap-3 rounded-2xl border border-line bg-surface p-2.5 outline-offset-2 outline-accent transition hover:border-line-strong hover:shadow-card has-focus-visible:outline-2">
      <PartnerPhoto photo={photo} className="min-h-24 w-26">
        {photo?.illustration && <IllustrationTag>{t("spot.illustration")}</IllustrationTag>}
      </PartnerPhoto>
      <div className="flex min-w-0 flex-1 flex-col gap-0.5">
        <h3 className="line-clamp-2 font-bold leading-snug group-hover:underline">
          <a
            href={spot.url}
            target="_blank"
            rel="nofollow noopener noreferrer"
            className="outline-none after:absolute after:inset-0"
          >
            {spot.name}
            <span className="sr-only"> {t("partners.opens", { partner })}</span>
          </a>
        </h3>
        <p className="line-clamp-2 text-sm text-muted">{spot.address}</p>
        <p className="mt-auto flex flex-wrap items-baseline justify-between gap-x-3 text-sm text-muted">
          {amount && (
            <span>
              <strong className="text-lg font-extrabold text-ink">{formatMoney(amount, language)}</strong>{" "}
              {t(spot.total ? "spot.inTotal" : "spot.perDay")}
            </span>
          )}
          {spot.distanceM !== undefined && (
            <span>{t("spot.distance", { distance: formatDistance(spot.distanceM, language) })}</span>
          )}
        </p>
      </div>
      <ArrowUpRight className="size-5 shrink-0 text-muted" />
    </li>
  );
}
