import { Download, UserRoundCheck } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { Button, buttonClasses } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { Rows } from "@/components/ui/rows";
import { formatDay } from "@/lib/core/format-stay";
import { dac7Path, pagePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Dac7View } from "@/lib/staff/finance/dac7-report";
import { ActionLink, StaffLink } from "./links";
import { List } from "./list";
import { Moment } from "./moment";
import { Panel } from "./panel";

/** From the ledger's figures to the report's, so that every difference is named. */
export function Totals({ summary: { ledger, reported, leftOut } }: Dac7View) {
  const t = useTranslations("dac7.totals");
  const language = useLocale();
  const money = (label: string, amount: number) => ({ label, value: formatMoney(amount, language) });
  return (
    <Panel title={t("title")}>
      <Rows rows={[{ label: t("owners"), value: ledger.owners }]} />
      {(["share", "commission"] as const).map((figure) => (
        <Rows
          key={figure}
          className="border-t border-line pt-4 [&>:last-child>*]:font-bold [&>:last-child>*]:text-ink"
          rows={[
            money(t(`inLedger.${figure}`), ledger[figure]),
            ...(leftOut.owners > 0 ? [money(t("leftOut"), 0 - leftOut[figure])] : []),
            money(t("rounding"), reported[figure] + leftOut[figure] - ledger[figure]),
            money(t("inReport"), reported[figure]),
          ]}
        />
      ))}
    </Panel>
  );
}

export function Deadlines({ deadlines, statementsMailed, summary }: Dac7View) {
  const t = useTranslations("dac7.deadlines");
  const language = useLocale();
  const { owners } = summary.ledger;
  const states = {
    verify: t("verified", { count: owners - summary.incomplete, owners }),
    tell: t("told", { count: statementsMailed }),
    file: t(summary.isFiled ? "filed" : "notFiled"),
  };
  return (
    <Panel title={t("title")}>
      <ol className="space-y-4">
        {(["verify", "tell", "file"] as const).map((step) => (
          <li key={step}>
            <p className="font-semibold">
              {t(step, {
                day: formatDay(deadlines[step], language, { day: "numeric", month: "long", year: "numeric" }),
              })}
            </p>
            <p className="text-muted">{states[step]}</p>
          </li>
        ))}
      </ol>
    </Panel>
  );
}

/** The report, or once that is filed the correction that is due. */
export function NextFile({ summary }: Dac7View) {
  const t = useTranslations("dac7");
  const language = useLocale();
  const { year, isFiled, pending, needsCorrection, leftOut, belowZero } = summary;
  const kind = isFiled ? "correction" : "report";
  if (isFiled && !needsCorrection && pending.added === 0)
    return (
      <Notice tone={leftOut.owners > 0 ? "warning" : "success"}>
        <p>{t("next.unchanged")}</p>
        {leftOut.owners > 0 && <p>{t("next.leftOut", { count: leftOut.owners })}</p>}
      </Notice>
    );
  const warnings = [
    !summary.isOver && t("next.notOver"),
    !summary.isOperatorKnown && t("next.operatorUnknown"),
    leftOut.owners > 0 && t("next.leftOut", { count: leftOut.owners }),
    belowZero > 0 && t("next.belowZero", { count: belowZero }),
  ].filter((warning) => warning !== false);
  return (
    <Panel title={t(`next.${kind}`)}>
      {warnings.length > 0 && (
        <Notice tone="warning">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Notice>
      )}
      {!isFiled && summary.ledger.owners === 0 && <p>{t("next.nil")}</p>}
      {isFiled && <p className="font-semibold">{t("counts", pending)}</p>}
      {summary.hasOperatorChanged && <p>{t("next.operatorChanged")}</p>}
      {needsCorrection && pending.added > 0 && <p>{t("next.twoFiles")}</p>}
      <p className="text-muted">{t("next.how")}</p>
      <div className="flex flex-wrap gap-2 *:max-sm:w-full">
        <QueryForm download action={pagePath(language, `${dac7Path(year)}/file`)}>
          <HiddenFields values={{ kind }} />
          <Button type="submit" className="w-full">
            <Download />
            {t("next.download")}
          </Button>
        </QueryForm>
        {/* A download leaves the page as it was, so this loads it again. */}
        <a href={pagePath(language, dac7Path(year))} className={buttonClasses({ variant: "secondary" })}>
          {t("next.refresh")}
        </a>
      </div>
    </Panel>
  );
}

export function Messages({ messages }: Dac7View) {
  const t = useTranslations("dac7");
  const language = useLocale();
  if (messages.length === 0) return <p className="text-muted">{t("files.empty")}</p>;
  return (
    <List>
      {messages.map(({ id, year, type, writtenAt, filedAt, added, changed, withdrawn }) => (
        <li key={id} className="flex flex-wrap items-center justify-between gap-4">
          <div className="min-w-0 space-y-1">
            <p className="flex flex-wrap items-center gap-2 font-semibold">
              {t(`files.types.${type}`)}
              <Badge tone={filedAt ? "success" : "neutral"}>
                {t(filedAt ? "files.filed" : "files.downloaded")}
              </Badge>
              <span className="text-sm font-normal text-muted">
                <Moment at={filedAt ?? writtenAt} />
              </span>
            </p>
            <p className="text-sm">{t("counts", { added, changed, withdrawn })}</p>
            <p className="font-mono text-sm text-muted wrap-anywhere">{id}</p>
          </div>
          <div className="flex flex-wrap gap-2">
            <a
              href={pagePath(language, `${dac7Path(year)}/file`, { message_id: id })}
              className={buttonClasses({ variant: "secondary", size: "small" })}
            >
              {t("files.again")}
            </a>
            {!filedAt && <ActionLink name="record_dac7" on={{ year: String(year), message_id: id }} />}
          </div>
        </li>
      ))}
    </List>
  );
}

export function IncompleteOwners({ owners }: Dac7View) {
  const t = useTranslations("dac7.incomplete");
  const language = useLocale();
  if (owners.length === 0) return <EmptyState icon={UserRoundCheck} heading="h3" title={t("empty")} />;
  return (
    <List>
      {owners.map(({ ownerId, name, email, missing, share, isLeftOut }) => (
        <li key={ownerId} className="flex justify-between gap-4">
          <div className="min-w-0 space-y-1">
            <p className="flex flex-wrap items-center gap-2">
              <StaffLink
                path={`/staff/finance/owners/${encodeURIComponent(ownerId)}`}
                className="link wrap-anywhere"
              >
                {name ?? email ?? ownerId}
              </StaffLink>
              {isLeftOut && <Badge tone="warning">{t("leftOut")}</Badge>}
            </p>
            <p className="text-sm text-muted">
              {t("lacks", { details: missing.map((detail) => t(`details.${detail}`)).join(", ") })}
            </p>
          </div>
          <p className="font-medium whitespace-nowrap tabular-nums">{formatMoney(share, language)}</p>
        </li>
      ))}
    </List>
  );
}
