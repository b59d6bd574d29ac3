import { useLocale, useTranslations } from "next-intl";
import { Pager } from "@/components/owner/pager";
import { Badge } from "@/components/ui/badge";
import { Rows } from "@/components/ui/rows";
import { bookingFilePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { LosingPayments } from "@/lib/staff/finance/margin";
import type { Figures } from "@/lib/staff/finance/read-figures";
import { StaffLink } from "./links";
import { Moment } from "./moment";
import { Panel } from "./panel";

export function StripeComparison({ stripe }: Pick<Figures, "stripe">) {
  const t = useTranslations("staff.finance.balance");
  const language = useLocale();
  const money = (amount: number) => formatMoney(amount, language);
  if (!stripe)
    return (
      <Panel title={t("title")}>
        <p className="text-muted">{t("never")}</p>
      </Panel>
    );
  const { theirs, ours, difference, unlisted, comparedAt, agreedAt } = stripe;
  return (
    <Panel title={t("title")}>
      <Badge tone={difference === 0 ? "success" : "warning"}>
        {difference === 0 ? t("agrees") : t("differs", { amount: money(Math.abs(difference)) })}
      </Badge>
      <Rows
        rows={[
          { label: t("theirs"), value: money(theirs) },
          { label: t("ours"), value: money(ours) },
          { label: t("comparedAt"), value: <Moment at={comparedAt} /> },
          ...(difference !== 0 && agreedAt
            ? [{ label: t("agreedAt"), value: <Moment at={agreedAt} /> }]
            : []),
        ]}
      />
      {difference !== unlisted && <p className="text-sm text-muted">{t("waiting")}</p>}
      {unlisted !== 0 && <p className="text-sm text-muted">{t("unlisted", { amount: money(unlisted) })}</p>}
    </Panel>
  );
}

const otherAccounts = ["stripe_fees", "vat_due", "bank", "under_way", "unexplained"] as const;

export function OtherBalances({ balances }: Pick<Figures, "balances">) {
  const t = useTranslations("staff.finance.accounts");
  const language = useLocale();
  // The ledger has it as an asset. Money that came in for no known reason reads better as a plus.
  const shown = { ...balances, unexplained: 0 - balances.unexplained };
  return (
    <Panel title={t("title")}>
      <Rows
        rows={otherAccounts.map((account) => ({
          label: t(account),
          value: <span className="whitespace-nowrap">{formatMoney(shown[account], language)}</span>,
        }))}
      />
    </Panel>
  );
}

const parts = ["commission", "vat", "fees", "goodwill"] as const;

export function LossList({
  payments,
  count,
  lost,
  page,
  pages,
  opensFiles,
}: LosingPayments & { opensFiles: boolean }) {
  const t = useTranslations("staff.finance");
  const language = useLocale();
  const money = (amount: number) => formatMoney(amount, language);
  return (
    <div id="losses" className="scroll-mt-6">
      <Panel title={t("losses.title")}>
        <p className="text-sm text-muted">
          {count === 0 ? t("losses.none") : t("losses.text", { count, amount: money(lost) })}
        </p>
        <ul className="divide-y divide-line border-t border-line empty:hidden">
          {payments.map((payment) => (
            <li key={payment.id} className="space-y-1 py-3">
              <p className="flex justify-between gap-3 font-semibold">
                {opensFiles ? (
                  <StaffLink path={bookingFilePath(payment.reference)} className="link">
                    {payment.reference}
                  </StaffLink>
                ) : (
                  payment.reference
                )}
                <span className="tabular-nums">{money(payment.margin)}</span>
              </p>
              <p className="text-sm text-muted">
                <Moment at={payment.at} /> ·{" "}
                {payment.paid > 0 ? t("losses.paid", { amount: money(payment.paid) }) : t("losses.failed")}
              </p>
              <dl className="flex flex-wrap gap-x-4 text-sm">
                {parts
                  .filter((part) => part === "commission" || payment[part] !== 0)
                  .map((part) => (
                    <div key={part} className="flex gap-1.5">
                      <dt className="text-muted">{t(part)}</dt>
                      <dd className="tabular-nums">{money(payment[part])}</dd>
                    </div>
                  ))}
              </dl>
            </li>
          ))}
        </ul>
        <Pager page={page} pages={pages} path="/staff/finance" anchor="losses" />
      </Panel>
    </div>
  );
}
