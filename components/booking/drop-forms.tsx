import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import type { DropQuote } from "@/lib/bookings/changes/drop-days";
import type { Day } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { DayList, DaysByMonth } from "./pass-days";

/** `path` is the pass's own address. */
export function DayPicker({ path, days, chosen }: { path: string; days: Day[]; chosen: Day[] }) {
  const t = useTranslations("pass");
  const language = useLocale();
  return (
    <QueryForm action={`${path}/drop`} className="grid gap-4">
      <HiddenFields values={{ picked: "1" }} />
      <DaysByMonth days={days}>
        {(day, name) => (
          <label className="relative flex min-h-12 items-center justify-center rounded-xl border border-line-strong bg-surface outline-offset-2 outline-accent hover:bg-sunken has-checked:border-accent has-checked:bg-accent has-checked:text-on-accent has-checked:line-through has-focus-visible:outline-2">
            <input
              type="checkbox"
              name="day"
              value={day}
              defaultChecked={chosen.includes(day)}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
            />
            {name} <span className="sr-only">{formatDay(day, language, { month: "long" })}</span>
          </label>
        )}
      </DaysByMonth>
      <Button type="submit" size="large" className="sticky bottom-3 shadow-card">
        {t("drop.quote")}
      </Button>
    </QueryForm>
  );
}

interface DropReviewProps {
  pass: string;
  path: string;
  quote: DropQuote;
  action: FormAction;
}

export function DropReview({ pass, path, quote, action }: DropReviewProps) {
  const t = useTranslations();
  const { days, stay, refund, afterDispute } = quote;
  const amount = formatMoney(refund, useLocale());
  return (
    <>
      <Card className="space-y-2">
        <p className="font-semibold">
          {t("pass.cancel.youGetBack")}{" "}
          <strong className="block text-4xl font-extrabold tracking-tight">{amount}</strong>
        </p>
        <p className="text-muted">
          {refund === 0 && t("pass.drop.nothingBack")}
          {refund > 0 && t(afterDispute > 0 ? "money.why.afterDispute" : "money.refundTime")}
        </p>
        <p className="text-muted">{t(stay ? "pass.drop.final" : "pass.drop.cancels")}</p>
      </Card>
      <DayList days={days} />
      <ActionForm action={action} className="grid gap-3">
        <HiddenFields values={{ pass, day: days.join(), expected_refund: toDecimal(refund) }} />
        <SubmitButton variant="danger">
          {t(refund > 0 ? "pass.drop.withRefund" : "pass.drop.withoutRefund", { amount })}
        </SubmitButton>
        <ButtonLink href={`${path}/drop`} prefetch={false} variant="quiet">
          {t("pass.drop.other")}
        </ButtonLink>
      </ActionForm>
    </>
  );
}
