import { Banknote, CalendarCheck, CalendarX, MailCheck } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import type { PriceProposal } from "@/lib/bookings/monthly/change-price";
import { addDays, type Day } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { ownerBookingPath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { commissionOn } from "@/lib/core/price-stay";
import type { MonthlyStay } from "@/lib/owners/calendar/view-monthly-stay";
import { Effects } from "./effects";

interface FormProps {
  bookingId: string;
  action: FormAction;
}

export function NoticeForm({ bookingId, action, lastDay }: FormProps & { lastDay: Day }) {
  const t = useTranslations("ownerBookings.notice");
  const day = formatDay(lastDay, useLocale());
  return (
    <Disclosure title={t("title")}>
      <Effects
        effects={[
          { Icon: CalendarX, text: t("lastDay", { day }) },
          { Icon: MailCheck, text: t("mail") },
          { Icon: CalendarCheck, text: t("space") },
        ]}
      />
      <ActionForm action={action}>
        <HiddenFields values={{ booking_id: bookingId }} />
        <SubmitButton variant="danger">{t("confirm", { day })}</SubmitButton>
      </ActionForm>
    </Disclosure>
  );
}

interface PriceFormProps extends FormProps {
  stay: MonthlyStay;
  typed?: string;
  /** What the typed price would do, or why it cannot. */
  proposal?: PriceProposal;
  error?: string;
}

/** In two steps, because a lower price binds her at once: a slip of the finger must be seen first. */
export function PriceForm({ bookingId, action, stay, typed, proposal, error }: PriceFormProps) {
  const t = useTranslations("ownerBookings.price");
  const language = useLocale();
  const isNew = proposal && proposal.price !== stay.price && proposal.price !== stay.priceChange?.price;
  return (
    <Disclosure title={t("title")} open={Boolean(typed)}>
      <QueryForm action={ownerBookingPath(language, bookingId)} scroll={false} className="grid gap-3">
        <TextField
          name="price"
          label={t("label")}
          hint={t("hint", { amount: formatMoney(stay.price, language) })}
          defaultValue={typed}
          error={error}
          inputMode="decimal"
          autoComplete="off"
          required
        />
        <Button type="submit" variant="secondary">
          {t("show")}
        </Button>
      </QueryForm>
      <ActionForm action={action} className="grid gap-4">
        <HiddenFields values={{ booking_id: bookingId }} />
        {isNew && <Proposal {...proposal} commissionPercent={stay.commissionPercent} />}
        {stay.priceChange && (
          <SubmitButton name="new_price" value={toDecimal(stay.price)} variant="secondary">
            {t("withdraw")}
          </SubmitButton>
        )}
      </ActionForm>
    </Disclosure>
  );
}

function Proposal({
  price,
  from,
  needsYes,
  commissionPercent,
}: PriceProposal & { commissionPercent: number }) {
  const t = useTranslations("ownerBookings.price");
  const language = useLocale();
  const words = {
    amount: formatMoney(price, language),
    share: formatMoney(price - commissionOn(price, commissionPercent), language),
    day: formatDay(from, language),
    lastDay: formatDay(addDays(from, -1), language),
  };
  return (
    <>
      <Effects
        effects={[
          { Icon: Banknote, text: t("from", words) },
          { Icon: MailCheck, text: t(needsYes ? "needsYes" : "lower", words) },
        ]}
      />
      <SubmitButton name="new_price" value={toDecimal(price)}>
        {t("confirm", words)}
      </SubmitButton>
    </>
  );
}
