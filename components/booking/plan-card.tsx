import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { describeMethod } from "@/lib/bookings/monthly/describe-method";
import type { Plan, PlanMonth } from "@/lib/bookings/monthly/read-plan";
import { formatDay, formatDayRange } from "@/lib/core/format-stay";
import { formatMoney, toDecimal } from "@/lib/core/money";

const monthsInView = 3;

/** What a monthly stay costs, what was paid and what comes next, and the button that stops it. */
export function PlanCard({ pass, plan, stop }: { pass: string; plan: Plan; stop: FormAction }) {
  const t = useTranslations("pass.plan");
  const language = useLocale();
  const { next, method } = plan;
  const months = plan.months.filter(({ state }) => state !== "announced").reverse();
  const earlier = months.slice(monthsInView);

  return (
    <Section title={t("title")} className="rounded-3xl border border-line bg-surface p-5 sm:p-7">
      <p className="text-muted">
        <strong className="text-4xl font-extrabold tracking-tight text-ink">
          {formatMoney(plan.price, language)}
        </strong>{" "}
        {t("eachMonth")}
      </p>
      {next && (
        <div className="space-y-1 rounded-2xl bg-sunken p-4">
          <h3 className="font-bold">
            {t("next.title", { month: formatDayRange(next.from, next.to, language) })}
          </h3>
          <p className="text-[0.9375rem]">
            {t(next.amount === 0 ? "next.free" : `next.${method ? "collected" : "byLink"}`, {
              amount: formatMoney(next.amount, language),
              date: formatDay(next.collectOn, language),
            })}
          </p>
          {method && <p className="text-sm text-muted">{describeMethod(method, language)}</p>}
        </div>
      )}
      <Months months={months.slice(0, monthsInView)} />
      {earlier.length > 0 && (
        <Disclosure title={t("earlier", { count: earlier.length })}>
          <Months months={earlier} />
        </Disclosure>
      )}
      <StopButton pass={pass} plan={plan} action={stop} />
    </Section>
  );
}

const stateTones = {
  paid: "success",
  refunded: "neutral",
  announced: "neutral",
  processing: "neutral",
  unpaid: "warning",
} as const;

function Months({ months }: { months: PlanMonth[] }) {
  const t = useTranslations("pass.plan");
  const language = useLocale();
  return (
    <ul className="divide-y divide-line">
      {months.map((month) => (
        <li key={month.index} className="flex flex-wrap items-center gap-x-3 gap-y-1 py-2.5">
          <span className="mr-auto font-medium">{formatDayRange(month.from, month.to, language)}</span>{" "}
          <span className="flex items-center gap-2 tabular-nums">
            {formatMoney(month.amount, language)}{" "}
            <Badge tone={stateTones[month.state]}>{t(`states.${month.state}`)}</Badge>
          </span>
          {month.state === "paid" && month.credited > 0 && (
            <span className="w-full text-sm text-muted">
              {t("credited", { amount: formatMoney(month.credited, language) })}
            </span>
          )}
          {month.state === "paid" && month.refunded > 0 && (
            <span className="w-full text-sm text-muted">
              {t("refunded", { amount: formatMoney(month.refunded, language) })}
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

/** No question follows the tap, so the button itself says all that it does. */
function StopButton({ pass, plan, action }: { pass: string; plan: Plan; action: FormAction }) {
  const t = useTranslations("pass.plan");
  const language = useLocale();
  if (!plan.stop) return null;
  const { lastDay, refund, owed, isCancellation } = plan.stop;
  const debit = plan.months.find(({ state }) => state === "processing");
  const money = (cents: number) => ({ amount: formatMoney(cents, language) });
  const effects = [
    refund > 0 && t("stop.refund", money(refund)),
    owed > 0 && t("stop.owed", money(owed)),
    debit && t(debit.from > lastDay ? "stop.debitComesBack" : "stop.debitGoesOn", money(debit.amount)),
    !debit && t("nothingMore"),
  ];

  return (
    <ActionForm action={action} data-online-only className="grid gap-3 print:hidden">
      <HiddenFields values={{ pass, expected_refund: toDecimal(refund) }} />
      <SubmitButton variant="danger">
        <span className="py-1">
          {isCancellation ? t("stop.cancel") : t("stop.lastDay", { lastDay: formatDay(lastDay, language) })}{" "}
          <span className="block text-sm font-normal">{effects.filter(Boolean).join(" ")}</span>
        </span>
      </SubmitButton>
    </ActionForm>
  );
}
