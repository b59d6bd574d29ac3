import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { formatMoney } from "@/lib/core/money";
import { withoutPasses } from "@/lib/core/withhold";
import type { DraftLine } from "@/lib/staff/drafts/read-drafts";
import { describeSubject } from "@/lib/staff/wording";
import { askedAmong, choices, useChoiceLabels } from "./action-field";
import { StaffLink } from "./links";
import { List } from "./list";
import { Moment } from "./moment";

const tones = { open: "warning", approved: "success", rejected: "danger", expired: "neutral" } as const;

export function DraftStatus({ status }: Pick<DraftLine, "status">) {
  return <Badge tone={tones[status]}>{useTranslations("drafts.status")(status)}</Badge>;
}

export function DraftList({ drafts }: { drafts: DraftLine[] }) {
  const t = useTranslations();
  const language = useLocale();
  return (
    <List>
      {drafts.map(({ id, action, subject, amount, status, assistant, author, draftedAt }) => (
        <li
          key={id}
          className="relative grid gap-x-6 gap-y-1 hover:bg-sunken sm:grid-cols-[minmax(0,1fr)_auto]"
        >
          <div className="flex flex-wrap items-center gap-2">
            <StaffLink
              path={`/staff/drafts/${id}`}
              className="font-semibold wrap-anywhere after:absolute after:inset-0"
            >
              {t(`staff.actions.${action}`)} ·{" "}
              <span className="font-mono">{describeSubject(subject, language)}</span>
            </StaffLink>
            {amount !== null && <Badge>{formatMoney(amount, language)}</Badge>}
            <DraftStatus status={status} />
          </div>
          <p className="flex flex-wrap gap-x-3 text-sm text-muted sm:flex-col sm:text-right">
            <span className="wrap-anywhere">
              {t("drafts.author", { assistant: assistant ?? t("staffAssistants.unnamed"), email: author })}
            </span>
            <Moment at={draftedAt} />
          </p>
        </li>
      ))}
    </List>
  );
}

/** Who proposed and decided it, and all that the assistant filled in. */
export function DraftFacts({ draft, input = {} }: { draft: DraftLine; input?: Record<string, string> }) {
  const t = useTranslations();
  const language = useLocale();
  const labels = useChoiceLabels();
  const { amount, author, assistant, draftedAt, decider, decidedAt, status } = draft;
  const fields = askedAmong(Object.keys(input)).filter((field) => field !== "amount");
  return (
    <Card>
      <dl className="space-y-4">
        {amount !== null && (
          <Fact label={t("bookingMail.facts.amount")}>{formatMoney(amount, language)}</Fact>
        )}
        {fields.map((field) => {
          const value = input[field] ?? "";
          return (
            <Fact key={field} label={t(`staff.fields.${field}`)}>
              {field in choices ? labels[value] : withoutPasses(value)}
            </Fact>
          );
        })}
        <Fact label={t("drafts.draftedBy")}>
          {t("drafts.author", { assistant: assistant ?? t("staffAssistants.unnamed"), email: author })} ·{" "}
          <Moment at={draftedAt} />
        </Fact>
        {decidedAt && (
          <Fact label={t(`drafts.status.${status}`)}>
            {decider && `${decider} · `}
            <Moment at={decidedAt} />
          </Fact>
        )}
      </dl>
    </Card>
  );
}

function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div>
      <dt className="text-sm text-muted">{label}</dt>
      <dd className="font-medium whitespace-pre-line wrap-anywhere">{children}</dd>
    </div>
  );
}
