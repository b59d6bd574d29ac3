import { CalendarX, Clock, Footprints } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ElementType, ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type Day, wallClock } from "@/lib/core/brussels-time";
import { formatDays } from "@/lib/core/format-stay";
import { formatDistance, isWalkable, walkingMinutes } from "@/lib/core/geo";
import { pathOf } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { SpotFeature } from "@/lib/core/spot";
import { countDays, type Stay, withoutDays } from "@/lib/core/stay";
import type { Vehicle } from "@/lib/core/vehicle";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { FoundSpot } from "@/lib/search/search-result";
import { SpotPhoto } from "./spot-photo";
import { SpotRating } from "./spot-rating";
import { useTotalFor } from "./total-for";
import { FitBadge } from "./vehicle-fit";

/** Without a `price` for a stay, its card shows the price of a day. */
interface ListedSpot extends PublicSpot, Partial<Omit<FoundSpot, keyof PublicSpot>> {
  heldUntil?: Date;
  /** The days of her pattern that its price leaves out. */
  unavailableDays?: Day[];
  /** Of a spot that is free for only a part of her stay: the part that is priced, and links to the others. */
  partDay?: { hours: string; others: { hours: string; href: string }[] };
}

interface CardOptions {
  stay?: Stay;
  vehicle?: Vehicle;
  /** The features that she asked for, which a card names first. */
  wanted?: SpotFeature[];
  heading?: "h2" | "h3";
}

interface SpotListProps extends CardOptions {
  spots: ListedSpot[];
  item?: ElementType<{ id: string; children: ReactNode }>;
}

/** Rows with the same fact in the same place, in as many columns as its own width allows. */
export function SpotList({ spots, item: Item = "li", ...options }: SpotListProps) {
  return (
    <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(30rem,100%),1fr))] gap-2">
      {spots.map((spot, index) => (
        <Item key={spot.id} id={spot.id}>
          <SpotCard spot={spot} eager={index < 6} {...options} />
        </Item>
      ))}
    </ul>
  );
}

function SpotCard({
  spot,
  stay,
  vehicle,
  wanted = [],
  heading: Heading = "h2",
  eager,
}: CardOptions & { spot: ListedSpot; eager: boolean }) {
  const t = useTranslations();
  const language = useLocale();
  const totalFor = useTotalFor();
  const { price, distance_m, photos, partDay, unavailableDays } = spot;
  const isByTheDay = price && !stay?.monthly && (stay?.weekdays || !(stay?.start_time || partDay));
  const priced = stay && unavailableDays ? withoutDays(stay, unavailableDays) : stay;

  return (
    <article className="group @container relative flex h-full overflow-hidden rounded-2xl border border-line bg-surface outline-offset-2 outline-accent transition hover:border-line-strong hover:shadow-card has-focus-visible:outline-2">
      <div className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] content-center gap-x-3 gap-y-0.5 px-3 py-2 text-sm text-muted @md:px-4">
        <Heading className="line-clamp-2 self-center text-[0.9375rem]/5 font-bold text-ink group-hover:underline">
          <Link
            href={pathOf(spot.url)}
            prefetch={false}
            className="outline-none after:absolute after:inset-0 after:z-10"
          >
            {spot.name}
          </Link>
        </Heading>
        <p className="text-right text-xs @md:row-span-3 @md:self-center">
          <strong className="block text-xl/6 font-extrabold tracking-tight text-ink @md:text-2xl/7">
            {formatMoney(price?.total ?? spot.day_price, language)}
          </strong>{" "}
          {price ? totalFor(priced) : t("spot.perDay")}
          {isByTheDay && price.average_per_day !== price.total && (
            <span className="block">
              {t("spot.average", { amount: formatMoney(price.average_per_day, language) })}
            </span>
          )}
        </p>
        <p className="flex flex-wrap items-center gap-x-2.5 @max-md:col-span-2">
          {distance_m !== undefined && <Walk metres={distance_m} />}
          {spot.rating && <SpotRating rating={spot.rating} />}
          <span className="min-w-0 flex-1 basis-24 truncate @max-md:basis-full">{spot.address}</span>
        </p>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 @max-md:col-span-2">
          {spot.heldUntil && (
            <Badge tone="success" className="px-2! py-0.5!">
              {t("spot.heldForYou", { time: wallClock(spot.heldUntil).time })}
            </Badge>
          )}
          {partDay && <PartDayHours {...partDay} />}
          {stay && unavailableDays && <FreeDays stay={stay} unavailable={unavailableDays} />}
          <FitBadge vehicle={vehicle} spot={spot} />
          <Traits spot={spot} wanted={wanted} />
        </p>
      </div>
      {photos[0] && <SpotPhoto photo={photos[0]} alt="" sizes="12rem" eager={eager} thumbnail />}
    </article>
  );
}

function Walk({ metres }: { metres: number }) {
  const t = useTranslations("spot");
  const [minutes, distance] = [walkingMinutes(metres), formatDistance(metres, useLocale())];
  if (!isWalkable(metres))
    return <span className="font-semibold text-ink">{t("distance", { distance })}</span>;
  return (
    <span className="inline-flex items-center gap-1 whitespace-nowrap">
      <Footprints className="size-4 text-accent" />
      <span className="font-semibold text-ink">{t("walk", { minutes })}</span>{" "}
      <span className="@max-md:hidden">· {distance}</span>
    </span>
  );
}

function PartDayHours({ hours, others }: NonNullable<ListedSpot["partDay"]>) {
  const t = useTranslations("results.partDay");
  return (
    <>
      <Badge tone="warning" className="rounded-xl! px-2! py-0.5! [&_svg]:shrink-0">
        <Clock />
        {hours}
      </Badge>
      {others.map((other) => (
        <Link key={other.href} href={other.href} prefetch={false} className="link relative z-20 py-1 text-xs">
          {t("or", { hours: other.hours })}
        </Link>
      ))}
    </>
  );
}

function FreeDays({ stay, unavailable }: { stay: Stay; unavailable: Day[] }) {
  const t = useTranslations("results.nearlyFree");
  const asked = countDays(stay);
  return (
    <Badge tone="warning" className="rounded-xl! px-2! py-0.5! [&_svg]:shrink-0">
      <CalendarX />
      {t("freeOn", { free: asked - unavailable.length, asked, days: formatDays(unavailable, useLocale()) })}
    </Badge>
  );
}

/** Those that decide most come first, because a narrow card cuts off the last. */
const tellingFeatures: SpotFeature[] = ["charger", "covered", "step_free", "gated", "lit"];

function Traits({ spot, wanted }: { spot: ListedSpot; wanted: SpotFeature[] }) {
  const t = useTranslations();
  const { available_spaces = 0 } = spot;
  const features = [...new Set([...wanted, ...tellingFeatures])].filter((name) =>
    spot.features.includes(name),
  );
  const traits = [
    t(`spotTypes.${spot.type}`),
    ...features.slice(0, 3).map((feature) => t(`spotFeatures.${feature}`)),
    ...(available_spaces > 1 ? [t("spot.freeSpaces", { count: available_spaces })] : []),
  ];
  return <span className="min-w-0 flex-1 basis-28 truncate">{traits.join(" · ")}</span>;
}
