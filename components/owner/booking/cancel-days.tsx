import { BanknoteX, CalendarCheck, CalendarX, Undo2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatDay, formatDays } from "@/lib/core/format-stay";
import { ownerBookingPath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import type { DaysToCancel } from "@/lib/owners/calendar/days-to-cancel";
import { Effects } from "./effects";

interface CancelDaysProps extends DaysToCancel {
  bookingId: string;
  action: FormAction;
  isOpen: boolean;
}

/** She ticks days of a pattern, reads what cancelling them costs, and confirms. */
export function CancelDays({ bookingId, choices, quote, action, isOpen }: CancelDaysProps) {
  const t = useTranslations("ownerBookings");
  const language = useLocale();
  return (
    <Disclosure title={t("days.title")} open={isOpen}>
      <ActionForm action={action} className="grid gap-4 empty:hidden">
        {quote && (
          <>
            <HiddenFields
              values={{
                booking_id: bookingId,
                day: quote.days.join(),
                expected_refund: toDecimal(quote.refund),
              }}
            />
            <Effects
              effects={[
                { Icon: CalendarX, text: t("days.chosen", { days: formatDays(quote.days, language) }) },
                { Icon: Undo2, text: t("days.refund", { amount: formatMoney(quote.refund, language) }) },
                { Icon: BanknoteX, text: t("cancel.share", { amount: formatMoney(quote.share, language) }) },
                { Icon: CalendarCheck, text: t(quote.stay ? "days.restStands" : "days.nothingLeft") },
              ]}
            />
            <SubmitButton variant="danger">{t("days.confirm", { count: quote.days.length })}</SubmitButton>
          </>
        )}
      </ActionForm>
      <QueryForm
        key={quote?.days.join()}
        action={ownerBookingPath(language, bookingId)}
        scroll={false}
        className="grid gap-3"
      >
        <fieldset className="min-w-0">
          <legend className="mb-1 text-sm font-semibold">
            {t(quote ? "days.chooseOther" : "days.choose")}
          </legend>
          <div className="grid max-h-48 grid-cols-2 gap-x-2 overflow-y-auto p-1 sm:grid-cols-3">
            {choices.map((day) => (
              <label key={day} className="flex items-center gap-2 py-2 text-sm">
                <input
                  type="checkbox"
                  name="day"
                  value={day}
                  defaultChecked={quote?.days.includes(day)}
                  className="size-5 shrink-0"
                />
                {formatDay(day, language, { weekday: "short", day: "numeric", month: "short" })}
              </label>
            ))}
          </div>
        </fieldset>
        <Button type="submit" variant="secondary">
          {t("days.show")}
        </Button>
      </QueryForm>
    </Disclosure>
  );
}
