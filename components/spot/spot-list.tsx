import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ComponentProps, ElementType, ReactNode } from "react";
import { wallClock } from "@/lib/core/brussels-time";
import { formatDistance } from "@/lib/core/geo";
import { pathOf } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { FoundSpot } from "@/lib/search/search-result";
import { SpotPhoto } from "./spot-photo";
import { SpotRating } from "./spot-rating";

type CardProps = ComponentProps<typeof SpotCard>;

/** As many columns of cards as its own width allows. */
export function SpotList({
  spots,
  item: Item = "li",
  ...card
}: { spots: CardProps["spot"][]; item?: ElementType<{ id: string; children: ReactNode }> } & Pick<
  CardProps,
  "stay" | "heading"
>) {
  return (
    <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(16rem,100%),1fr))] gap-x-6 gap-y-9">
      {spots.map((spot, index) => (
        <Item key={spot.id} id={spot.id}>
          <SpotCard spot={spot} eager={index < 3} {...card} />
        </Item>
      ))}
    </ul>
  );
}

interface SpotCardProps {
  /** Without a `price` for a stay, the card shows the price of a day. */
  spot: PublicSpot & Partial<FoundSpot> & { heldUntil?: Date };
  stay?: Stay;
  heading?: "h2" | "h3";
  eager?: boolean;
}

function SpotCard({ spot, stay, heading: Heading = "h2", eager }: SpotCardProps) {
  const t = useTranslations();
  const language = useLocale();
  const { price, distance_m, available_spaces = 0, photos } = spot;
  const traits = [
    t(`spotTypes.${spot.type}`),
    ...spot.features
      .filter((feature) => feature !== "low_emission_zone")
      .slice(0, 2)
      .map((feature) => t(`spotFeatures.${feature}`)),
    ...(available_spaces > 1 ? [t("spot.freeSpaces", { count: available_spaces })] : []),
  ];

  return (
    <article className="group relative flex flex-col rounded-2xl outline-offset-4 outline-accent has-focus-visible:outline-2">
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <Heading className="line-clamp-2 font-bold leading-snug group-hover:underline">
            <Link
              href={pathOf(spot.url)}
              prefetch={false}
              className="outline-none after:absolute after:inset-0 after:z-10"
            >
              {spot.name}
            </Link>
          </Heading>
          <p className="mt-0.5 text-sm text-muted">{spot.address}</p>
        </div>
        <p className="shrink-0 text-right text-xs text-muted">
          <strong className="block text-xl/6 font-extrabold tracking-tight text-ink">
            {formatMoney(price?.total ?? spot.day_price, language)}
          </strong>{" "}
          {t(price ? "spot.inTotal" : "spot.perDay")}
          {price && !stay?.start_time && price.average_per_day !== price.total && (
            <span className="block">
              {t("spot.average", { amount: formatMoney(price.average_per_day, language) })}
            </span>
          )}
        </p>
      </div>
      <div className="flex items-start justify-between gap-4 text-sm">
        <p className="min-w-0 text-muted">{traits.join(" · ")}</p>
        {spot.rating && <SpotRating rating={spot.rating} />}
      </div>
      <div className="relative -order-1 mb-3">
        {photos[0] && (
          <SpotPhoto photo={photos[0]} alt="" sizes="(min-width: 40rem) 24rem, 100vw" eager={eager} />
        )}
        {spot.heldUntil && (
          <span className="absolute top-11 left-2.5 rounded-full bg-accent px-2.5 py-1 text-sm font-bold text-on-accent shadow-card">
            {t("spot.heldForYou", { time: wallClock(spot.heldUntil).time })}
          </span>
        )}
        {distance_m !== undefined && (
          <span className="absolute top-2.5 left-2.5 rounded-full bg-surface px-2.5 py-1 text-sm font-bold shadow-card">
            {t("spot.distance", { distance: formatDistance(distance_m, language) })}
          </span>
        )}
      </div>
    </article>
  );
}
