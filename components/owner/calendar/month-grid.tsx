import { clsx } from "clsx";
import { ChevronLeft, ChevronRight, Clock, Lock, Repeat, Tag } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { ButtonLink } from "@/components/ui/button";
import { addDays, type Day, weekdayOf } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { numberFormat } from "@/lib/core/language";
import { currency, formatMoney } from "@/lib/core/money";
import type { CalendarDay, CalendarView } from "@/lib/owners/calendar/view-calendar";

const looks: Record<CalendarDay["state"], string> = {
  open: "border-line",
  partly: "border-transparent bg-warning-soft text-warning",
  closed: "border-transparent bg-danger-soft text-danger",
  off: "border-transparent bg-sunken text-muted",
};

const marks = {
  open: null,
  off: null,
  partly: <Clock className="size-3" />,
  closed: <Lock className="size-3" />,
};
const repeats = <Repeat className="size-2.5 shrink-0" strokeWidth={3} />;
const countLook =
  "flex h-4 min-w-4 items-center justify-center rounded-full bg-accent px-1 text-[0.6875rem]/none font-bold text-on-accent";

export function MonthGrid({ view, pathOf }: { view: CalendarView; pathOf: (day: Day) => string }) {
  const t = useTranslations("calendar.month");
  const language = useLocale();
  const { month, today, chosen } = view;
  const first = `${chosen.day.slice(0, 7)}-01`;
  const monday = addDays(first, -weekdayOf(first));

  const hasPrices = month.some(({ day, datePrice }) => datePrice && day >= today);
  const shortMoney = numberFormat(language, {
    style: "currency",
    currency,
    trailingZeroDisplay: "stripIfInteger",
  });

  const describe = ({ state, bookings, recurring, datePrice }: CalendarDay) =>
    [
      t(state),
      t("bookings", { count: bookings }),
      recurring > 0 && t("recurring", { count: recurring }),
      datePrice === "mixed" && t("mixedPrices"),
      typeof datePrice === "number" && t("price", { amount: formatMoney(datePrice, language) }),
    ]
      .filter(Boolean)
      .join(", ");

  const turn = (side: "previous" | "next", day: Day) => (
    <ButtonLink
      href={pathOf(day.slice(0, 7) === today.slice(0, 7) ? today : `${day.slice(0, 7)}-01`)}
      prefetch={false}
      scroll={false}
      variant="quiet"
      size="small"
      aria-label={t(side)}
      className={clsx((day < view.firstDay || day > view.lastDay) && "invisible")}
    >
      {side === "next" ? <ChevronRight /> : <ChevronLeft />}
    </ButtonLink>
  );

  return (
    <section className="space-y-2">
      <div className="flex items-center">
        <h2 aria-live="polite" className="flex-1 text-xl font-bold tracking-tight first-letter:uppercase">
          {formatDay(first, language, { month: "long", year: "numeric" })}
        </h2>
        {turn("previous", addDays(first, -1))}
        {turn("next", addDays(first, month.length))}
      </div>
      <div aria-hidden className="grid grid-cols-7 gap-1 text-center text-xs font-semibold text-muted">
        {Array.from({ length: 7 }, (_, index) => addDays(monday, index)).map((day) => (
          <span key={day}>{formatDay(day, language, { weekday: "short" })}</span>
        ))}
      </div>
      <ol className="grid grid-cols-7 gap-1">
        {month.map((cell) => {
          const { day, state, bookings, recurring, datePrice } = cell;
          return (
            <li key={day} style={day === first ? { gridColumnStart: weekdayOf(day) + 1 } : undefined}>
              <Link
                href={pathOf(day)}
                prefetch={false}
                scroll={false}
                data-day={day}
                aria-current={day === chosen.day ? "date" : undefined}
                aria-label={`${formatDay(day, language)}: ${describe(cell)}`}
                className={clsx(
                  hasPrices ? "h-15 sm:h-22" : "h-12 sm:h-18",
                  "flex flex-col items-center gap-0.5 rounded-xl border pt-1 text-sm font-semibold tabular-nums sm:gap-1.5 sm:pt-2.5 sm:text-base",
                  "hover:border-ink aria-[current]:border-ink aria-[current]:ring-1 aria-[current]:ring-ink",
                  day < today ? "border-transparent font-normal text-muted" : looks[state],
                )}
              >
                <span className={clsx(day === today && "underline decoration-2 underline-offset-2")}>
                  {Number(day.slice(8))}
                </span>
                <span className="flex h-4 items-center gap-0.5">
                  {day >= today && marks[state]}
                  {bookings > 0 && (
                    <span className={countLook}>
                      {recurring > 0 && repeats}
                      {(recurring === 0 || bookings > 1) && bookings}
                    </span>
                  )}
                </span>
                {day >= today && datePrice && (
                  <span className="text-[0.625rem]/none font-bold tracking-tight sm:text-xs/none">
                    {datePrice === "mixed" ? (
                      <Tag className="size-2.5" />
                    ) : (
                      shortMoney.format(datePrice / 100)
                    )}
                  </span>
                )}
              </Link>
            </li>
          );
        })}
      </ol>
      <p
        aria-hidden
        className="flex flex-wrap gap-x-4 gap-y-1 pt-1 text-xs text-muted *:flex *:items-center *:gap-1.5"
      >
        <span>
          <span className={countLook}>1</span>
          {t("booked")}
        </span>
        {month.some(({ recurring }) => recurring > 0) && (
          <span>
            <span className={countLook}>{repeats}</span>
            {t("standing")}
          </span>
        )}
        {hasPrices && (
          <span>
            <Tag className="size-3" />
            {t("eventPrice")}
          </span>
        )}
        {(["closed", "partly", "off"] as const)
          .filter((state) => month.some((day) => day.state === state && day.day >= today))
          .map((state) => (
            <span key={state}>
              <span className={clsx("grid size-4 place-items-center rounded", looks[state])}>
                {marks[state]}
              </span>
              {t(state)}
            </span>
          ))}
      </p>
    </section>
  );
}
