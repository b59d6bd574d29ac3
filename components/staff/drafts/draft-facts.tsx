import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatMoney } from "@/lib/core/money";
import { withoutPasses } from "@/lib/core/withhold";
import type { DraftLine } from "@/lib/staff/drafts/read-drafts";
import { askedAmong, choices, useChoiceLabels } from "../action-field";
import { Moment } from "../moment";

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
