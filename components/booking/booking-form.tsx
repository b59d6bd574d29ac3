import { CalendarCheck, LockKeyhole, Timer, Undo2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatInstant, formatStay } from "@/lib/core/format-stay";
import type { CarriedSearch } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { periodOf, stayQuery } from "@/lib/core/stay";
import { isFreeToCancel } from "@/lib/core/terms";
import type { QuotedSpot } from "@/lib/search/get-spot";
import { PlateField } from "./plate-field";
import { RememberedFields } from "./remembered-fields";

interface BookingFormProps {
  action: FormAction;
  quote: QuotedSpot;
  search: CarriedSearch;
  now: Date;
  /** Names a browser that has no cookie yet, so that even its first double click is one booking. */
  newBrowserId: string;
  holdMinutes: number;
  /** What she has given before. */
  details: { email?: string; plate?: string; phone?: string | null };
  /** The last thing that she reads before she pays. */
  children?: ReactNode;
}

export function BookingForm({
  action,
  quote,
  search,
  now,
  newBrowserId,
  holdMinutes,
  details,
  children,
}: BookingFormProps) {
  const t = useTranslations("checkout.form");
  const language = useLocale();
  const { total } = quote.price;
  const startsAt = periodOf(quote).start;

  return (
    <ActionForm action={action} aria-label={t("title")} className="grid gap-4 border-t border-line pt-4">
      <HiddenFields
        values={{ ...search, spot_id: quote.id, ...stayQuery(quote), expected_total: total, newBrowserId }}
      />
      <RememberedFields>
        <TextField
          name="email"
          type="email"
          autoComplete="email"
          defaultValue={details.email}
          required
          label={t("email")}
          hint={t("emailHint")}
        />
        <div className="grid grid-cols-2 gap-x-3 gap-y-4 has-aria-invalid:grid-cols-1">
          <PlateField plate={details.plate} />
          <TextField
            name="phone"
            type="tel"
            autoComplete="tel"
            defaultValue={details.phone ?? undefined}
            label={t("phone")}
          />
        </div>
      </RememberedFields>
      <ul className="space-y-2 rounded-xl bg-sunken p-3.5 text-sm [&_svg]:size-4.5 [&_svg]:shrink-0 [&_svg]:text-accent">
        <li className="flex gap-2.5">
          <Undo2 />
          {isFreeToCancel({ startsAt, codeShownAt: null }, now)
            ? t("freeCancellation", { until: formatInstant(startsAt, language) })
            : t("noFreeCancellation")}
        </li>
        <li className="flex gap-2.5">
          <Timer />
          {t("hold", { minutes: holdMinutes })}
        </li>
        <li className="flex gap-2.5 font-bold">
          <CalendarCheck />
          {formatStay(quote, language)}
        </li>
      </ul>
      {children}
      <SubmitButton size="large" icon={<LockKeyhole />}>
        {t("pay", { amount: formatMoney(total, language) })}
      </SubmitButton>
      <p className="-mt-1 text-center text-xs text-muted">{t("methods")}</p>
    </ActionForm>
  );
}
