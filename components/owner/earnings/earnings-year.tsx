import { Download } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { BarChart } from "@/components/ui/bar-chart";
import { buttonClasses } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatDay } from "@/lib/core/format-stay";
import { locales } from "@/lib/core/language";
import { pagePath } from "@/lib/core/links";
import { type Cents, currency, formatMoney } from "@/lib/core/money";
import type { EarningsView } from "@/lib/payouts/earnings/view-earnings";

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
