import { MessagesSquare } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { List } from "@/components/staff/list";
import { Moment } from "@/components/staff/moment";
import { Badge } from "@/components/ui/badge";
import { BarChart } from "@/components/ui/bar-chart";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { roles } from "@/lib/core/actor";
import { formatDay } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import type { Masked } from "@/lib/platform/call-log";
import type { CallReport } from "@/lib/staff/report-calls";
import { reportCalls } from "@/lib/staff/report-calls";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";

export const generateMetadata = tabTitle("calls");

async function CallsPage() {
  const actor = await requireRole("/staff/calls", ...roles);
  const [t, language] = await Promise.all([getTranslations("calls"), getLocale()]);
  const report = await reportCalls(appContext(), { actor });
  return (
    <Page>
      <PageHeading title={t("title")} description={t("lead", { days: report.days.length })} />
      {report.total.calls === 0 ? (
        <EmptyState icon={MessagesSquare} title={t("empty.title")} description={t("empty.text")}>
          <ButtonLink variant="secondary" href={pagePath(language, "/assistants")}>
            {t("empty.try")}
          </ButtonLink>
        </EmptyState>
      ) : (
        <>
          <CallVolume total={report.total} days={report.days} />
          <CallTables report={report} />
          <LatestCalls latest={report.latest} />
        </>
      )}
    </Page>
  );
}

export default withNotFound(CallsPage);

function CallVolume({ total, days }: Pick<CallReport, "total" | "days">) {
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

function CallTables({ report }: { report: CallReport }) {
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

interface CountTableProps {
  title: string;
  hint?: string;
  /** The first names the rows. */
  columns: string[];
  rows: { name: string; detail?: string | null; cells: ReactNode[] }[];
}

function CountTable({ title, hint, columns, rows }: CountTableProps) {
  const t = useTranslations("calls");
  return (
    <Card>
      <Section title={title}>
        {hint && <p className="text-sm text-muted">{hint}</p>}
        {rows.length === 0 ? (
          <p className="text-muted">{t("none")}</p>
        ) : (
          <table className="w-full text-right text-sm tabular-nums">
            <thead className="text-muted">
              <tr>
                {columns.map((name) => (
                  <th key={name} scope="col" className="pb-2 pl-3 font-medium first:pl-0 first:text-left">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ name, detail, cells }) => (
                <tr key={name} className="border-t border-line">
                  <th scope="row" className="py-2 text-left font-medium wrap-anywhere">
                    {name}
                    {detail && <span className="block font-normal text-muted">{detail}</span>}
                  </th>
                  {cells.map((cell, index) => (
                    <td key={columns[index + 1]} className="py-2 pl-3">
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Section>
    </Card>
  );
}

function LatestCalls({ latest }: Pick<CallReport, "latest">) {
  const t = useTranslations("calls");
  return (
    <Section title={t("latest")}>
      <List>
        {latest.map((call) => (
          <li key={call.id} className="space-y-1 text-sm wrap-anywhere">
            <p className="flex flex-wrap items-center gap-2 text-base font-semibold">
              {call.tool}
              {call.errorCode && <Badge tone="danger">{call.errorCode}</Badge>}
              {call.resultCount !== null && <Badge>{t("spots", { count: call.resultCount })}</Badge>}
            </p>
            <Values label={t("asked")} values={call.arguments} />
            <Values label={t("understood")} values={call.understood} />
            <p className="text-muted">
              <Moment at={call.at} /> · {call.client ?? t("unknownClient")} ·{" "}
              {t("ms", { value: call.durationMs })}
            </p>
          </li>
        ))}
      </List>
    </Section>
  );
}

/** The database returns the fields by the length of their names, so `to` before `from`. */
const readingOrder = ["destination", "spot_id", "spot_ids", "from", "start_time", "to", "end_time", "days"];

function Values({ label, values }: { label: string; values: Masked }) {
  const names = new Set([...readingOrder.filter((name) => name in values), ...Object.keys(values)]);
  const pairs = [...names].map((name) => `${name}=${values[name]}`);
  if (pairs.length === 0) return null;
  return (
    <p>
      <span className="text-muted">{label}</span> <span className="font-mono">{pairs.join(" · ")}</span>
    </p>
  );
}
