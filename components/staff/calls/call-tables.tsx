import { useTranslations } from "next-intl";
import type { CallReport } from "@/lib/staff/report-calls";
import { CountTable } from "./count-table";

export function CallTables({ report }: { report: CallReport }) {
  const t = useTranslations("calls");
  const number = (value: number) => t("number", { value });
  const counted = (rows: CallReport["errors"]) =>
    rows.map(({ value, calls }) => ({ name: value, cells: [number(calls)] }));
  const byPlace = [t("columns.place"), t("columns.calls")];
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-2">
      <CountTable
        title={t("clients")}
        hint={t("twoDaysHint")}
        columns={[t("columns.client"), t("columns.calls"), t("columns.twoDays")]}
        rows={report.clients.map(({ client, protocols, calls, daySearches, twoDaySearches }) => ({
          name: client ?? t("unknownClient"),
          detail: protocols,
          cells: [
            number(calls),
            daySearches > 0 ? t("shareOf", { value: twoDaySearches / daySearches, of: daySearches }) : "–",
          ],
        }))}
      />
      <CountTable
        title={t("tools")}
        columns={[t("columns.tool"), t("columns.calls"), t("columns.errors")]}
        rows={report.tools.map(({ tool, calls, errors, p50, p95 }) => ({
          name: tool,
          detail: `p50 ${t("ms", { value: p50 })} · p95 ${t("ms", { value: p95 })}`,
          cells: [number(calls), number(errors)],
        }))}
      />
      <CountTable title={t("placesNotFound")} columns={byPlace} rows={counted(report.placesNotFound)} />
      <CountTable title={t("withoutResult")} columns={byPlace} rows={counted(report.withoutResult)} />
      <CountTable
        title={t("columns.errors")}
        columns={[t("columns.code"), t("columns.calls")]}
        rows={counted(report.errors)}
      />
    </div>
  );
}
