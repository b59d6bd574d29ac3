import { CalendarX, Clock } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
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
import { SpotCards, type SpotCardsProps } from "./spot-cards";
import { usePictureSource } from "./spot-photo";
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

interface SpotListProps extends Omit<SpotCardsProps, "cards"> {
  spots: ListedSpot[];
  stay?: Stay;
  vehicle?: Vehicle;
  /** The features that she asked for, which a card names first. */
  wanted?: SpotFeature[];
}

/** Those that decide most come first, because a narrow card cuts off the last. */
const tellingFeatures: SpotFeature[] = ["charger", "covered", "step_free", "gated", "lit"];

/** Rows with the same fact in the same place, in as many columns as its own width allows. */
export function SpotList({ spots, stay, vehicle, wanted = [], ...look }: SpotListProps) {
  const t = useTranslations();
  const language = useLocale();
  const totalFor = useTotalFor();
  const sourceOf = usePictureSource();
  const featureOrder = [...new Set([...wanted, ...tellingFeatures])];

  function priceOf({ price, day_price, partDay, unavailableDays }: ListedSpot) {
    if (!price) return { amount: formatMoney(day_price, language), amountFor: t("spot.perDay") };
    const isByTheDay = !stay?.monthly && (stay?.weekdays || !(stay?.start_time || partDay));
    return {
      amount: formatMoney(price.total, language),
      amountFor: totalFor(stay && unavailableDays ? withoutDays(stay, unavailableDays) : stay),
      ...(isByTheDay &&
        price.average_per_day !== price.total && {
          average: t("spot.average", { amount: formatMoney(price.average_per_day, language) }),
        }),
    };
  }

  function wayOf(metres: number) {
    const distance = formatDistance(metres, language);
    return isWalkable(metres)
      ? { walk: t("spot.walk", { minutes: walkingMinutes(metres) }), distance }
      : { distance: t("spot.distance", { distance }) };
  }

  function traitsOf({ type, features, available_spaces = 0 }: ListedSpot): string {
    const named = featureOrder.filter((name) => features.includes(name)).slice(0, 3);
    return [
      t(`spotTypes.${type}`),
      ...named.map((feature) => t(`spotFeatures.${feature}`)),
      ...(available_spaces > 1 ? [t("spot.freeSpaces", { count: available_spaces })] : []),
    ].join(" · ");
  }

  function badgesOf(spot: ListedSpot) {
    const { heldUntil, partDay, unavailableDays } = spot;
    return [
      heldUntil && (
        <Badge key="held" tone="success" className="px-2! py-0.5!">
          {t("spot.heldForYou", { time: wallClock(heldUntil).time })}
        </Badge>
      ),
      partDay && <PartDayHours key="hours" {...partDay} />,
      stay && unavailableDays && <FreeDays key="days" stay={stay} unavailable={unavailableDays} />,
      vehicle && <FitBadge key="fit" vehicle={vehicle} spot={spot} />,
    ].filter(Boolean);
  }

  const cards = spots.map((spot) => ({
    id: spot.id,
    href: pathOf(spot.url),
    name: spot.name,
    address: spot.address,
    ...priceOf(spot),
    ...(spot.distance_m !== undefined && wayOf(spot.distance_m)),
    traits: traitsOf(spot),
    picture: spot.photos[0] && sourceOf(spot.photos[0]),
    rating: spot.rating && <SpotRating rating={spot.rating} />,
    badges: badgesOf(spot),
  }));
  return <SpotCards cards={cards} {...look} />;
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
