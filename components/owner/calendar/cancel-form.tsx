import { BanknoteX, CalendarCheck, Hourglass, MailCheck, Undo2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/disclosure";
import { TextArea } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { type Cents, formatMoney } from "@/lib/core/money";
import type { OwnerBooking } from "@/lib/owners/calendar/owner-bookings";

/** The button lies behind what it will do. */
export function CancelForm({
  booking,
  action,
}: {
  booking: OwnerBooking & { refund: Cents; afterDispute: Cents };
  action: FormAction;
}) {
  const t = useTranslations("ownerBookings.cancel");
  const language = useLocale();
  const money = useTranslations("money.owner");
  const { refund, afterDispute } = booking;
  const paidEffects = [
    { Icon: Undo2, text: t("refund", { amount: formatMoney(refund + afterDispute, language) }) },
    ...(afterDispute > 0
      ? [{ Icon: Hourglass, text: money("afterDispute", { amount: formatMoney(afterDispute, language) }) }]
      : []),
    { Icon: BanknoteX, text: t("share", { amount: formatMoney(booking.share, language) }) },
    { Icon: MailCheck, text: t("mail") },
  ];
  const effects = [
    ...(booking.status === "held" ? [{ Icon: Undo2, text: t("hold") }] : paidEffects),
    { Icon: CalendarCheck, text: t("space") },
  ];
  return (
    <Disclosure title={t("title")} open={booking.duringClosure}>
      <ul className="space-y-3">
        {effects.map(({ Icon, text }) => (
          <li key={text} className="flex gap-3">
            <Icon className="mt-0.5 size-5 shrink-0 text-muted" />
            {text}
          </li>
        ))}
      </ul>
      <ActionForm action={action} className="grid gap-4">
        <HiddenFields values={{ booking_id: booking.id }} />
        <TextArea name="reason" label={t("reason")} hint={t("reasonHint")} rows={2} maxLength={500} />
        <SubmitButton variant="danger">{t("confirm")}</SubmitButton>
      </ActionForm>
    </Disclosure>
  );
}
