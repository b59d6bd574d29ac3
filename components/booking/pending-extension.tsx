import { LockKeyhole } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import type { PassView } from "@/lib/bookings/pass/view-pass";
import { wallClock } from "@/lib/core/brussels-time";
import { formatStay } from "@/lib/core/format-stay";
import { formatMoney, toDecimal } from "@/lib/core/money";

interface PendingExtensionProps {
  pass: string;
  extension: NonNullable<PassView["pendingExtension"]>;
  pay: FormAction;
  drop: FormAction;
}

export function PendingExtension({ pass, extension, pay, drop }: PendingExtensionProps) {
  const t = useTranslations();
  const language = useLocale();
  const { stay, amount, payBy } = extension;
  return (
    <Notice tone="warning" title={t(`pass.extension.${payBy ? "unpaid" : "processing"}`)}>
      <p>{formatStay(stay, language)}</p>
      {payBy && (
        <div data-online-only className="flex flex-wrap items-end gap-2">
          <p className="w-full">{t("pass.extension.heldUntil", { time: wallClock(payBy).time })}</p>
          <ActionForm action={pay} className="grid gap-2">
            <HiddenFields
              values={{ pass, to: stay.to, end_time: stay.end_time, expected_total: toDecimal(amount) }}
            />
            <SubmitButton size="small" icon={<LockKeyhole />}>
              {t("checkout.form.pay", { amount: formatMoney(amount, language) })}
            </SubmitButton>
          </ActionForm>
          <ActionForm action={drop} className="grid gap-2">
            <HiddenFields values={{ pass }} />
            <SubmitButton size="small" variant="secondary">
              {t("pass.extension.drop")}
            </SubmitButton>
          </ActionForm>
        </div>
      )}
    </Notice>
  );
}
