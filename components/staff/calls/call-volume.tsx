import { useLocale, useTranslations } from "next-intl";
import { BarChart } from "@/components/ui/bar-chart";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/page";
import { formatDay } from "@/lib/core/format-stay";
import type { CallReport } from "@/lib/staff/report-calls";

export function CallVolume({ total, days }: Pick<CallReport, "total" | "days">) {
  const t = useTranslations("calls");
  const language = useLocale();
  const figures = [
    { label: t("columns.calls"), value: t("number", { value: total.calls }) },
    { label: t("columns.errors"), value: t("share", { value: total.errors / total.calls }) },
    { label: t("median"), value: t("ms", { value: total.p50 }) },
    { label: t("p95"), value: t("ms", { value: total.p95 }) },
  ];
  return (
    <Card className="space-y-8">
      <dl className="grid grid-cols-2 gap-6 sm:grid-cols-4">
        {figures.map(({ label, value }) => (
          <div key={label}>
            <dt className="text-sm text-muted">{label}</dt>
            <dd className="text-2xl font-bold tabular-nums">{value}</dd>
          </div>
        ))}
      </dl>
      <Section title={t("perDay")}>
        <BarChart
          summary={t("perDay")}
          axis={t("columns.day")}
          series={[t("answered"), t("columns.errors")]}
          format={(value) => t("number", { value })}
          bars={days.map(({ day, calls, errors }, index) => ({
            label: formatDay(day, language),
            tick: index % 7 === 4 ? formatDay(day, language, { day: "numeric", month: "short" }) : "",
            values: [calls - errors, errors],
          }))}
        />
      </Section>
    </Card>
  );
}
