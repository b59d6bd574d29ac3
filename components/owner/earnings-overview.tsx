import { clsx } from "clsx";
import {
  CalendarClock,
  CircleCheck,
  CirclePause,
  Download,
  Hourglass,
  Landmark,
  Send,
  Undo2,
} from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { BarChart } from "@/components/ui/bar-chart";
import { buttonClasses } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { today } from "@/lib/core/brussels-time";
import { formatDay, formatDayRange, formatStay } from "@/lib/core/format-stay";
import { locales } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import type { Cents } from "@/lib/core/money";
import { currency, formatMoney } from "@/lib/core/money";
import type { Month } from "@/lib/core/months";
import type { EarnedShare, Earning, EarningsView } from "@/lib/payouts/earnings/view-earnings";

export function EarningsTotals({ totals }: Pick<EarningsView, "totals">) {
  const t = useTranslations("earnings.totals");
  const language = useLocale();
  const { next, toCome, paidOut, debt } = totals;
  const figures = [
    next && {
      label: t("next", { day: formatDay(today(next.at), language) }),
      amount: next.amount,
      lead: true,
    },
    { label: t("toCome"), amount: toCome },
    { label: t("paidOut"), amount: paidOut },
  ].filter((figure) => figure !== null);
  return (
    <>
      <dl className="grid grid-cols-2 gap-3 sm:auto-cols-fr sm:grid-flow-col sm:grid-cols-none">
        {figures.map(({ label, amount, lead }) => (
          <div
            key={label}
            className={clsx(
              "flex flex-col justify-between rounded-2xl p-4 sm:p-5",
              lead ? "bg-accent text-on-accent max-sm:col-span-2" : "border border-line bg-surface",
            )}
          >
            <dt className={clsx("text-sm font-medium", !lead && "text-muted")}>{label}</dt>
            <dd className={clsx("mt-1 font-bold tracking-tight sm:text-3xl", lead ? "text-4xl" : "text-xl")}>
              {formatMoney(amount, language)}
            </dd>
          </div>
        ))}
      </dl>
      {debt > 0 && <Notice tone="warning">{t("debt", { amount: formatMoney(debt, language) })}</Notice>}
    </>
  );
}

export function EarningsYear({ year, years, months }: Pick<EarningsView, "year" | "years" | "months">) {
  const t = useTranslations("earnings.year");
  const language = useLocale();
  const money = (amount: Cents) => formatMoney(amount, language);
  const roundMoney = (amount: Cents) =>
    (amount / 100).toLocaleString(locales[language], {
      style: "currency",
      currency,
      trailingZeroDisplay: "stripIfInteger",
    });
  const monthName = (month: number, form: "long" | "narrow") =>
    formatDay(`${year}-${String(month).padStart(2, "0")}-01`, language, { month: form });
  const total = (part: "earned" | "booked") => money(months.reduce((sum, month) => sum + month[part], 0));
  return (
    <Card className="space-y-5">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <h2 className="text-sm font-medium text-muted">
          {t("title", { year: String(year) })}{" "}
          <span className="mt-1 block text-2xl font-bold tracking-tight text-ink">{total("earned")}</span>
        </h2>
        {years.length > 1 && (
          <nav aria-label={t("choose")} className="flex flex-wrap rounded-xl bg-sunken p-1">
            {years.map((each) => (
              <Link
                key={each}
                href={pagePath(language, "/owner/earnings", { year: each })}
                scroll={false}
                prefetch={false}
                aria-current={each === year ? "true" : undefined}
                className="rounded-lg px-2.5 py-2 text-sm font-semibold text-muted hover:text-ink aria-[current]:bg-surface aria-[current]:text-ink aria-[current]:shadow-card"
              >
                {each}
              </Link>
            ))}
          </nav>
        )}
      </div>
      <BarChart
        summary={t("summary", { year: String(year), earned: total("earned"), booked: total("booked") })}
        axis={t("month")}
        series={[t("earned"), t("booked")]}
        bars={months.map(({ month, earned, booked }) => ({
          label: monthName(month, "long"),
          tick: monthName(month, "narrow"),
          values: [earned, booked],
        }))}
        format={money}
        formatScale={roundMoney}
      />
      <div className="space-y-3 border-t border-line pt-5">
        <a
          href={pagePath(language, "/owner/earnings/statement", { year })}
          download
          className={buttonClasses({ variant: "secondary", size: "small", className: "max-sm:w-full" })}
        >
          <Download />
          {t("statement", { year: String(year) })}
        </a>
        <p className="text-sm text-muted">{t("statementText")}</p>
      </div>
    </Card>
  );
}

const looks = {
  paid: [CircleCheck, "text-accent"],
  sending: [Send, "text-accent"],
  scheduled: [CalendarClock, "text-ink"],
  no_account: [Landmark, "text-warning"],
  tax_details: [CirclePause, "text-warning"],
  case: [CirclePause, "text-warning"],
  dispute: [CirclePause, "text-warning"],
  delayed: [Hourglass, "text-warning"],
  offset: [Undo2, "text-muted"],
  given_up: [Undo2, "text-muted"],
  refunded: [Undo2, "text-muted"],
} as const;

interface RowProps {
  minimum: Cents;
  /** The present one, which goes without saying. */
  year: string;
}

const withYear = (words: string, day: string, year: string) =>
  day.startsWith(year) ? words : `${words} ${day.slice(0, 4)}`;

export function EarningRow({ earning, ...row }: RowProps & { earning: Earning }) {
  const language = useLocale();
  const { spot, stay, reference, share } = earning;
  const yearShown = (stay.monthly ? stay.from : stay.to).slice(0, 4);
  return (
    <li className="py-4 first:pt-0">
      <div className="flex justify-between gap-4">
        <h3 className="min-w-0 font-semibold">{spot}</h3>
        <p className="shrink-0 font-bold tabular-nums">{formatMoney(share, language)}</p>
      </div>
      <p className="mb-2 text-sm text-muted">
        {formatStay(stay, language)} · {yearShown !== row.year && `${yearShown} · `}
        {reference}
      </p>
      {"months" in earning ? (
        <Months earning={earning} {...row} />
      ) : (
        <Payout payout={earning.payout} {...row} />
      )}
    </li>
  );
}

const monthsInView = 3;

function Months({
  earning: { months, next },
  ...row
}: RowProps & { earning: Extract<Earning, { months: unknown }> }) {
  const t = useTranslations("earnings.months");
  const language = useLocale();
  const daysIn = ({ from, to }: Month) => withYear(formatDayRange(from, to, language), to, row.year);
  const items = months.map(({ month, share, payout }) => (
    <li key={month.index}>
      <p className="flex justify-between gap-4 text-sm font-semibold">
        {daysIn(month)} <span className="tabular-nums">{formatMoney(share, language)}</span>
      </p>
      <Payout payout={payout} {...row} />
    </li>
  ));
  return (
    <div className="space-y-3 border-l-2 border-line pl-4">
      <ul className="space-y-3">
        {next && (
          <li className="text-sm text-muted">
            <p className="flex justify-between gap-4 font-semibold">
              {daysIn(next.month)} <span className="tabular-nums">{formatMoney(next.share, language)}</span>
            </p>
            <p>{t("next")}</p>
          </li>
        )}
        {items.slice(0, monthsInView)}
      </ul>
      {items.length > monthsInView && (
        <details>
          <summary className="cursor-pointer py-2 text-sm font-semibold">
            {t("earlier", { count: items.length - monthsInView })}
          </summary>
          <ul className="space-y-3 pt-1">{items.slice(monthsInView)}</ul>
        </details>
      )}
    </div>
  );
}

function Payout({ payout, minimum, year }: RowProps & Pick<EarnedShare, "payout">) {
  const t = useTranslations("earnings.payout");
  const language = useLocale();
  const money = (amount: Cents) => formatMoney(amount, language);
  const [Icon, colour] = looks[payout.state];
  const notes = [
    payout.state === "scheduled" && payout.belowMinimum && t("belowMinimum", { amount: money(minimum) }),
    payout.state === "paid" && payout.netted > 0 && t("netted", { amount: money(payout.netted) }),
    payout.state === "paid" && payout.takenBack > 0 && t("takenBack", { amount: money(payout.takenBack) }),
  ].filter(Boolean);
  return (
    <>
      <p className={clsx("flex gap-2 text-sm font-medium", colour)}>
        <Icon className="mt-0.5 size-4 shrink-0" />
        {"at" in payout
          ? t(payout.state, { day: withYear(formatDay(today(payout.at), language), today(payout.at), year) })
          : t(payout.state)}
      </p>
      {notes.length > 0 && <p className="pl-6 text-sm text-muted">{notes.join(" ")}</p>}
    </>
  );
}
