import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import type { AuditPage } from "@/lib/admin/audit/list-audit";
import { formatMoney } from "@/lib/core/money";
import { List } from "./list";
import { Moment } from "./moment";

export function AuditList({ entries }: Pick<AuditPage, "entries">) {
  const t = useTranslations("audit");
  const language = useLocale();
  return (
    <List>
      {entries.map(({ id, at, email, via, action, subjects, details: { amount, ...details } }) => (
        <li key={id} className="grid gap-x-6 gap-y-1 sm:grid-cols-[minmax(0,1fr)_auto]">
          <div className="min-w-0 space-y-1">
            <p className="flex flex-wrap items-center gap-2 font-semibold">
              {t(`actions.${action}`)}
              {typeof amount === "number" && <Badge>{formatMoney(amount, language)}</Badge>}
              {via === "assistant" && <Badge tone="warning">{t("via.assistant")}</Badge>}
            </p>
            <p className="font-mono text-sm text-muted wrap-anywhere empty:hidden">
              {[...subjects, ...Object.entries(details).map(([name, value]) => `${name}=${value}`)].join(
                " · ",
              )}
            </p>
          </div>
          <p className="flex flex-wrap gap-x-3 text-sm text-muted sm:flex-col sm:text-right">
            <span className="text-ink wrap-anywhere">{email ?? t("via.command_line")}</span>
            <Moment at={at} />
          </p>
        </li>
      ))}
    </List>
  );
}
