import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/page";
import { documentsPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { Problems } from "@/lib/staff/finance/list-problems";
import { describeCause, describeTask } from "@/lib/staff/wording";
import { ActionLink, StaffLink } from "./links";
import { List } from "./list";
import { Moment } from "./moment";

const disputeTones = { open: "warning", won: "success", lost: "danger" } as const;

export function ProblemLists({ refunds, transfers, jobs, differences, alerts, disputes }: Problems) {
  const t = useTranslations("staff.problems");
  const alert = useTranslations("staffAlerts");
  const documents = useTranslations("staff.documents");
  const language = useLocale();
  const money = (amount: number) => formatMoney(amount, language);
  return (
    <>
      <Group title={t("refunds")} advice={alert("refund_failed.advice")}>
        {refunds.map(({ id, reference, amount, failure, at }) => (
          <Problem
            key={id}
            title={money(amount)}
            text={describeCause("refund_failed", failure, language)}
            facts={[reference]}
            at={at}
          >
            <div className="flex flex-wrap gap-3">
              <ActionLink name="retry_refund" on={{ refund_id: id }} />
              <ActionLink name="mark_refund_paid" on={{ refund_id: id }} />
            </div>
          </Problem>
        ))}
      </Group>
      <Group title={t("transfers")} advice={alert("transfer_failed.advice")}>
        {transfers.map(({ paymentId, reference, amount, failure, at }) => (
          <Problem
            key={paymentId}
            title={money(amount)}
            text={describeCause("transfer_failed", failure, language)}
            facts={[reference]}
            at={at}
          >
            <ActionLink name="retry_transfer" on={{ payment_id: paymentId }} />
          </Problem>
        ))}
      </Group>
      <Group title={t("differences")} advice={alert("reconciliation.advice")}>
        {differences.map(({ stripeId, reference, ours, theirs, at }) => (
          <Problem
            key={stripeId}
            title={t("difference", { ours: money(ours), theirs: money(theirs) })}
            facts={[reference, stripeId]}
            at={at}
          >
            <ActionLink name="settle_difference" on={{ stripe_id: stripeId }} />
          </Problem>
        ))}
      </Group>
      <Group title={t("alerts")}>
        {alerts.map(({ id, kind, details: { amount, stripe_id, document }, reference, at }) => (
          <Problem
            key={id}
            title={`${alert(`${kind}.title`)} · ${money(Number(amount))}`}
            text={alert(`${kind}.advice`)}
            facts={[reference, stripe_id, document]}
            at={at}
          >
            {document && (
              <StaffLink
                path={`${documentsPath}?state=${kind === "peppol_delayed" ? "waiting" : "failed"}`}
                className="link"
              >
                {documents("show")}
              </StaffLink>
            )}
            <ActionLink
              name="dismiss_alert"
              on={{ alert_id: id }}
              label={kind === "month_unpaid" ? t("settle") : undefined}
            />
          </Problem>
        ))}
      </Group>
      <Group title={t("jobs")}>
        {jobs.map(({ id, task, attempts, nextTryAt, failure }) => (
          <Problem
            key={id}
            title={describeTask(task, language)}
            text={t(nextTryAt ? "nextTry" : "givenUp", { attempts })}
            facts={[task, failure]}
            at={nextTryAt}
          >
            <ActionLink name="retry_job" on={{ job_id: id }} />
          </Problem>
        ))}
      </Group>
      <Group
        title={t("disputes")}
        advice={disputes[0]?.status === "open" ? alert("dispute.advice") : undefined}
      >
        {disputes.map(({ stripeId, reference, amount, taken, reason, status, at }) => (
          <Problem
            key={stripeId}
            title={money(amount)}
            text={describeCause("dispute", reason, language)}
            facts={[reference, stripeId]}
            at={at}
          >
            <Badge tone={disputeTones[status]}>
              {status === "lost" && taken < amount
                ? t("dispute.partlyWon", { amount: money(taken) })
                : t(`dispute.${status}`)}
            </Badge>
          </Problem>
        ))}
      </Group>
    </>
  );
}

function Group({ title, advice, children }: { title: string; advice?: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <Section title={title} className="pt-2">
      {advice && <p className="-mt-3 text-muted">{advice}</p>}
      <List>{children}</List>
    </Section>
  );
}

interface ProblemProps {
  title: string;
  text?: string;
  facts: (string | number | null | undefined)[];
  at: Date | null;
  children: ReactNode;
}

function Problem({ title, text, facts, at, children }: ProblemProps) {
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-64 space-y-1 text-sm text-muted">
        <p className="text-lg font-bold text-ink">{title}</p>
        <p className="font-mono wrap-anywhere">{facts.filter(Boolean).join(" · ")}</p>
        {text && <p>{text}</p>}
        {at && <Moment at={at} />}
      </div>
      {children}
    </li>
  );
}
