import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { formatMoney } from "@/lib/core/money";
import type { DraftLine } from "@/lib/staff/drafts/read-drafts";
import { describeSubject } from "@/lib/staff/finance/describe-job";
import { StaffLink } from "../links";
import { List } from "../list";
import { Moment } from "../moment";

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
