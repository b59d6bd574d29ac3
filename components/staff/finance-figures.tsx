import { useLocale, useTranslations } from "next-intl";
import { BarChart } from "@/components/ui/bar-chart";
import { Card } from "@/components/ui/card";
import { formatDay } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import type { Comparison } from "@/lib/staff/finance/compare-owner-totals";
import type { Figures, MonthFigures } from "@/lib/staff/finance/read-figures";
import { Panel } from "./panel";

type Figure = Exclude<keyof MonthFigures, "month">;

const monthTables = {
  money: {
    title: "byMonth",
    note: "note",
    columns: [
      "charged",
      "refunded",
      "revenue",
      "ownersShare",
      "commission",
      "goodwill",
      "paidOut",
      "owedToOwners",
    ],
  },
  margin: {
    title: "marginByMonth",
    note: "marginNote",
    columns: ["margin", "commission", "vat", "goodwill", "fees"],
  },
} as const;

function useWords() {
  const language = useLocale();
  return {
    t: useTranslations("staff.finance"),
    money: (amount: number) => formatMoney(amount, language),
    monthName: (month: string) => formatDay(`${month}-01`, language, { month: "long", year: "numeric" }),
    initial: (month: string) => formatDay(`${month}-01`, language, { month: "narrow" }),
  };
}

export function FigureTiles({ balances, months }: Figures) {
  const { t, money } = useWords();
  const thisMonth = months.at(-1);
  const tiles = [
    [t("revenueThisMonth"), thisMonth?.revenue ?? 0],
    [t("commissionThisMonth"), thisMonth?.commission ?? 0],
    [t("feesThisMonth"), thisMonth?.fees ?? 0],
    [t("marginThisMonth"), thisMonth?.margin ?? 0],
    [t("owedToOwners"), balances.owed_to_owners],
    [t("owedToDrivers"), balances.owed_to_guests],
    [t("disputed"), balances.disputed],
    [t("atStripe"), balances.stripe],
  ] as const;
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4 lg:gap-6">
      {tiles.map(([label, amount]) => (
        <Card key={label} className="flex min-w-0 flex-col justify-between gap-1 max-sm:p-4">
          <dt className="hyphens-auto text-sm text-muted">{label}</dt>
          <dd className="text-xl font-bold tabular-nums tracking-tight sm:text-3xl">{money(amount)}</dd>
        </Card>
      ))}
    </dl>
  );
}

export function FigureChart({
  title,
  months,
  series,
}: {
  title: string;
  months: MonthFigures[];
  series: [Figure, Figure];
}) {
  const { t, money, monthName, initial } = useWords();
  return (
    <Panel title={title}>
      <BarChart
        summary={title}
        axis={t("month")}
        series={[t(series[0]), t(series[1])]}
        bars={months.map((figures) => ({
          label: monthName(figures.month),
          tick: initial(figures.month),
          values: series.map((figure) => figures[figure]),
        }))}
        format={money}
        formatScale={(amount) => money(amount).replace(/[.,]00(?!\d)/, "")}
      />
    </Panel>
  );
}

/** Newest first, without the months in which nothing happened. */
export function MonthTable({ months, of }: Pick<Figures, "months"> & { of: keyof typeof monthTables }) {
  const { title, note, columns } = monthTables[of];
  const { t, money, monthName } = useWords();
  const active = months.filter((figures) => columns.some((column) => figures[column] !== 0)).reverse();
  return (
    <Panel title={t(title)}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section aria-label={t(title)} tabIndex={0} className="overflow-x-auto">
        <table className="w-full whitespace-nowrap text-right text-sm tabular-nums">
          <thead className="text-muted">
            <tr>
              <th scope="col" className="sticky left-0 bg-surface py-2 text-left font-medium">
                {t("month")}
              </th>
              {columns.map((column) => (
                <th key={column} scope="col" className="whitespace-normal py-2 pl-5 font-medium">
                  {t(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {active.map((figures) => (
              <tr key={figures.month} className="border-t border-line">
                <th
                  scope="row"
                  className="sticky left-0 bg-surface py-2.5 pr-2 text-left font-semibold first-letter:uppercase"
                >
                  {monthName(figures.month)}
                </th>
                {columns.map((column) => (
                  <td key={column} className="pl-5">
                    {money(figures[column])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p className="text-sm text-muted">{t(note)}</p>
    </Panel>
  );
}

const comparisonSteps = ["booked", "paidEarlier", "endsLater", "noStay", "ownerTotals"] as const;
const comparedAmounts = ["charged", "share", "commission"] as const;
const headings = { charged: "charged", share: "ownersShare", commission: "commission" } as const;

export function TotalsComparison({ year, ...steps }: Comparison) {
  const t = useTranslations("staff.finance");
  const language = useLocale();
  const title = t("comparison.title", { year: String(year) });
  return (
    <Panel title={title}>
      <p className="text-sm text-muted">{t("comparison.text")}</p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
      <section aria-label={title} tabIndex={0} className="overflow-x-auto">
        <table className="w-full text-right text-sm tabular-nums">
          <thead className="text-muted">
            <tr>
              <td />
              {comparedAmounts.map((name) => (
                <th key={name} scope="col" className="py-2 pl-5 font-medium">
                  {t(headings[name])}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {comparisonSteps.map((step) => (
              <tr key={step} className="border-t border-line last:font-bold">
                <th
                  scope="row"
                  className="sticky left-0 min-w-32 bg-surface py-2.5 pr-2 text-left [font-weight:inherit]"
                >
                  {t(`comparison.${step}`, { year: String(year) })}
                </th>
                {comparedAmounts.map((name) => (
                  <td key={name} className="whitespace-nowrap pl-5">
                    {formatMoney(steps[step][name], language)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </Panel>
  );
}
