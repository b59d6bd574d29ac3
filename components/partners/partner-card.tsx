import { ArrowUpRight } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { formatDistance } from "@/lib/core/geo";
import { formatMoney } from "@/lib/core/money";
import type { ShownSpot } from "@/lib/partners/shown-spot";
import { IllustrationTag, PartnerPhoto } from "./partner-photo";

/** A row, unlike our own cards, so that nobody takes it for a spot that can be booked here. */
export function PartnerCard({ spot, partner }: { spot: ShownSpot; partner: string }) {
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
