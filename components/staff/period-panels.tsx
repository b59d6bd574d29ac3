import { Download } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { buttonClasses } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { formatDay } from "@/lib/core/format-stay";
import { pagePath, periodsPath } from "@/lib/core/links";
import { type Cents, formatMoney } from "@/lib/core/money";
import type { ListedPeriod } from "@/lib/staff/finance/periods/close-period";
import type { VatReport } from "@/lib/staff/finance/periods/vat-figures";
import { ActionLink, StaffLink } from "./links";
import { Panel } from "./panel";

function usePeriodName() {
  const t = useTranslations("staff.periods");
  const language = useLocale();
  return (name: string) => {
    const [year = "", quarter] = name.split("-Q");
    return quarter
      ? t("quarter", { quarter, year })
      : formatDay(`${name}-01`, language, { month: "long", year: "numeric" });
  };
}

function Amount({ label, hint, amount }: { label: string; hint?: string; amount: Cents }) {
  return (
    <div className="flex justify-between gap-4 py-2.5">
      <dt className="min-w-0 hyphens-auto">
        {label}
        {hint && <span className="block text-sm font-normal text-muted">{hint}</span>}
      </dt>
      <dd className="whitespace-nowrap tabular-nums">{formatMoney(amount, useLocale())}</dd>
    </div>
  );
}

export function VatTable({ period, grids, due, dueInLedger, ...apart }: VatReport) {
  const t = useTranslations("staff.periods");
  const language = useLocale();
  return (
    <Panel title={t("vatOf", { period: usePeriodName()(period.name) })}>
      <dl className="divide-y divide-line *:last:font-bold">
        {(["03", "54", "49", "64"] as const).map((grid) => (
          <Amount key={grid} label={t(`grids.${grid}`)} hint={t("grid", { grid })} amount={grids[grid]} />
        ))}
        <Amount label={t("due")} hint={t("dueHint")} amount={due} />
      </dl>
      {due !== dueInLedger && (
        <Notice tone="warning">{t("differs", { amount: formatMoney(dueInLedger, language) })}</Notice>
      )}
      <h3 className="font-semibold">{t("apart")}</h3>
      <dl className="divide-y divide-line">
        {(["notInvoiced", "outsideVat", "stripeFees"] as const)
          .filter((name) => name !== "outsideVat" || apart[name] !== 0)
          .map((name) => (
            <Amount key={name} label={t(`${name}.label`)} hint={t(`${name}.hint`)} amount={apart[name]} />
          ))}
      </dl>
    </Panel>
  );
}

export function PeriodList({ periods, shown }: { periods: ListedPeriod[]; shown: string }) {
  const t = useTranslations("staff.periods");
  const language = useLocale();
  const nameOf = usePeriodName();
  const year = shown.slice(0, 4);
  const exportOf = (from: string) => ({
    href: pagePath(language, "/staff/exports/books", { from, dialect: "belgian" }),
    className: buttonClasses({ variant: "secondary", size: "small" }),
  });
  return (
    <Panel
      title={t("closeAndExport")}
      actions={
        <a {...exportOf(year)}>
          <Download />
          {t("exportYear", { year })}
        </a>
      }
    >
      <ul className="divide-y divide-line">
        {periods.map(({ name, obstacle }) => (
          <li key={name} className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 py-3">
            <div className="flex flex-col items-start gap-1">
              <StaffLink path={`${periodsPath}?period=${name}`} className="link first-letter:uppercase">
                {nameOf(name)}
              </StaffLink>
              <Badge tone={obstacle === "closed" ? "success" : "neutral"}>
                {t(`states.${obstacle ?? "ready"}`)}
              </Badge>
            </div>
            <div className="flex flex-wrap gap-2">
              {!obstacle && (
                <ActionLink name="close_period" on={{ period: name }} label={t("close")} variant="primary" />
              )}
              <a {...exportOf(name)}>
                <Download />
                {t("export")} <span className="sr-only">{nameOf(name)}</span>
              </a>
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
