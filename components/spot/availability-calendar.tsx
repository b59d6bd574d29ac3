import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/page";
import { type CarriedSearch, spotPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import type { PublicSpot } from "@/lib/listings/public-spot";
import type { CalendarDay } from "@/lib/search/get-spot-calendar";
import { CalendarMonth, dayLooks } from "./calendar-month";

interface AvailabilityCalendarProps {
  spot: PublicSpot;
  days: CalendarDay[];
  stay: Stay;
  search: CarriedSearch;
  /** `YYYY-MM`. Without it the calendar opens at the stay. */
  month?: string;
}

/** Made of links, so it needs no JavaScript. */
export function AvailabilityCalendar({ spot, days, stay, search, month }: AvailabilityCalendarProps) {
  const t = useTranslations("availability");
  const language = useLocale();
  const months = [...new Set(days.map(({ day }) => day.slice(0, 7)))];
  const first = Math.max(0, months.indexOf(month ?? stay.from.slice(0, 7)));
  const turns = [
    { label: t("earlier"), Icon: ChevronLeft, to: months[first - 1], side: "left-0" },
    { label: t("later"), Icon: ChevronRight, to: months[first + 1], side: "right-0" },
  ];

  return (
    <Section id="availability" title={t("title")}>
      <div className="relative grid grid-cols-1 items-start gap-8 sm:grid-cols-2 max-sm:[&>table:nth-of-type(2)]:hidden">
        {turns.map(
          ({ label, Icon, to, side }) =>
            to && (
              <ButtonLink
                key={label}
                href={`${spotPath(language, spot, stay, { ...search, month: to })}#availability`}
                prefetch={false}
                scroll={false}
                replace
                rel="nofollow"
                aria-label={label}
                variant="quiet"
                size="small"
                className={clsx("absolute top-0", side)}
              >
                <Icon />
              </ButtonLink>
            ),
        )}
        {months.slice(first, first + 2).map((shown) => (
          <CalendarMonth key={shown} month={shown} spot={spot} days={days} stay={stay} search={search} />
        ))}
      </div>
      <ul className="flex flex-wrap gap-x-5 gap-y-2 text-sm text-muted">
        {(["free", "partly", "unavailable"] as const).map((status) => (
          <li key={status} className="flex items-center gap-2">
            <span
              aria-hidden
              className={clsx("grid size-6 place-items-center rounded-md text-xs", dayLooks[status])}
            >
              8
            </span>
            {t(status)}
          </li>
        ))}
      </ul>
    </Section>
  );
}
