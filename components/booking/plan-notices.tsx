import { Check, LockKeyhole } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import type { Plan } from "@/lib/bookings/monthly/read-plan";
import { addDays, type Day } from "@/lib/core/brussels-time";
import { formatDay, formatDayRange, formatDays } from "@/lib/core/format-stay";
import { formatMoney, toDecimal } from "@/lib/core/money";

interface PlanNoticesProps {
  pass: string;
  plan: Plan;
  closedDays: Day[];
  pay: FormAction;
  accept: FormAction;
}

/** What a monthly driver has to do or to know, the most urgent first. */
export function PlanNotices({ pass, plan, closedDays, pay, accept }: PlanNoticesProps) {
  const t = useTranslations("pass.plan");
  const mail = useTranslations("monthlyMail");
  const language = useLocale();
  const { unpaid, priceChange, ending, owed, next, hasStrayDebit } = plan;
  const processing = plan.months.find(({ state }) => state === "processing");
  const isSettled = !next && !unpaid && !processing && owed === 0;
  const date = (day: Day) => formatDay(day, language);
  const money = (cents: number) => formatMoney(cents, language);

  return (
    <>
      {unpaid && (
        <Notice tone="warning" title={t("unpaid.title", { payBy: date(unpaid.payBy) })}>
          <p>{t("unpaid.text", { month: formatDayRange(unpaid.from, unpaid.to, language) })}</p>
          <ActionForm action={pay} data-online-only className="grid gap-2 pt-2">
            <HiddenFields values={{ pass }} />
            <SubmitButton icon={<LockKeyhole />}>
              {t("unpaid.pay", { amount: money(unpaid.amount) })}
            </SubmitButton>
          </ActionForm>
        </Notice>
      )}
      {priceChange && !priceChange.isAgreed && (
        <Notice tone="warning" title={t("price.title", { amount: money(priceChange.price) })}>
          <p>
            {t("price.text", {
              old: money(plan.price),
              from: date(priceChange.from),
              lastDay: date(addDays(priceChange.from, -1)),
            })}
          </p>
          <ActionForm action={accept} data-online-only className="grid gap-2 pt-2">
            <HiddenFields values={{ pass, expected_total: toDecimal(priceChange.price) }} />
            <SubmitButton icon={<Check />}>
              {t("price.accept", { amount: money(priceChange.price) })}
            </SubmitButton>
          </ActionForm>
        </Notice>
      )}
      {priceChange?.isAgreed && (
        <Notice>
          {t("price.agreed", { amount: money(priceChange.price), from: date(priceChange.from) })}
        </Notice>
      )}
      {ending && (
        <Notice
          tone={ending.by === "guest" ? "success" : "warning"}
          title={t("ending.title", { lastDay: date(ending.lastDay) })}
        >
          <p>
            {t(`ending.by.${ending.by}`)}{" "}
            {hasStrayDebit ? mail("debitComesBack") : isSettled && t("nothingMore")}
          </p>
          {owed > 0 && <p className="font-semibold">{t("ending.owed", { amount: money(owed) })}</p>}
        </Notice>
      )}
      {closedDays.length > 0 && (
        <Notice tone="warning" title={t("closed.title", { count: closedDays.length })}>
          <p>{formatDays(closedDays, language)}</p>
          <p>{t("closed.text", { count: closedDays.length })}</p>
        </Notice>
      )}
      {processing && (
        <Notice title={t("processing.title", { amount: money(processing.amount) })}>
          <p>{t("processing.text", { month: formatDayRange(processing.from, processing.to, language) })}</p>
        </Notice>
      )}
    </>
  );
}
