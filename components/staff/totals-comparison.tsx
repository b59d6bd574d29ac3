import { useLocale, useTranslations } from "next-intl";
import { formatMoney } from "@/lib/core/money";
import type { Comparison } from "@/lib/staff/finance/compare-owner-totals";
import { Panel } from "./panel";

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
