import { LockKeyhole } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { TextArea, TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Rows } from "@/components/ui/rows";
import { SubmitButton } from "@/components/ui/submit-button";
import type { OverstayView, Warning } from "@/lib/bookings/overstay/view-overstay";
import { formatDay } from "@/lib/core/format-stay";
import { extendPath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import { OtherSpots } from "./other-spots";

const tones = {
  open: "warning",
  due: "warning",
  unpaid: "warning",
  disputed: "neutral",
  paid: "success",
  free: "neutral",
} as const;

interface OverstayCardProps {
  overstay: OverstayView;
  /** The driver's pass, or the owner's booking. */
  of: { pass: string } | { booking_id: string };
  action: FormAction;
  children?: ReactNode;
}

/** Where a report stands, and what its reader can answer. */
export function OverstayCard({ overstay, of, action, children }: OverstayCardProps) {
  const t = useTranslations("overstay");
  const language = useLocale();
  const { id, state, due, title, paragraphs, facts, can } = overstay;
  const reader = "pass" in of ? "driver" : "owner";
  const form = (intent: string, fields: ReactNode) => (
    <ActionForm action={action} className="grid gap-3">
      <HiddenFields values={{ ...of, overstay_id: id, intent }} />
      {fields}
    </ActionForm>
  );
  const timeForm = form(
    "left",
    <>
      <TextField
        name="at"
        type="datetime-local"
        label={t("form.when")}
        hint={t("form.whenHint")}
        defaultValue={overstay.suggestedTime}
      />
      <SubmitButton variant="secondary">{t(`${reader}.left`)}</SubmitButton>
    </>,
  );

  return (
    <Card className="space-y-4 print:hidden">
      <Notice tone={tones[state]} title={title}>
        {paragraphs.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </Notice>
      <Rows rows={facts} />
      <div data-online-only className="grid grid-cols-1 gap-4 empty:hidden">
        {"pass" in of && can.extend && (
          <ButtonLink href={extendPath(language, of.pass)} prefetch={false}>
            {t("driver.extend")}
          </ButtonLink>
        )}
        {reader === "driver" && overstay.isProcessing && <Notice>{t("driver.processing")}</Notice>}
        {reader === "driver" &&
          due > 0 &&
          !overstay.isProcessing &&
          form(
            "pay",
            <SubmitButton size="large" icon={<LockKeyhole />} name="expected_total" value={toDecimal(due)}>
              {t("driver.pay", { amount: formatMoney(due, language) })}
            </SubmitButton>,
          )}
        {can.giveTime &&
          (state === "open" ? timeForm : <Disclosure title={t("form.ownTime")}>{timeForm}</Disclosure>)}
        {children}
        {(state === "open" || state === "disputed") && (
          <a href="#messages" className="link">
            {t("form.photo")}
          </a>
        )}
        {can.dispute && (
          <Disclosure title={t("form.dispute")}>
            {form(
              "dispute",
              <>
                <TextArea
                  name="message"
                  label={t("form.what")}
                  hint={t("form.whatHint")}
                  maxLength={1000}
                  required
                />
                <SubmitButton variant="secondary">{t("form.askSupport")}</SubmitButton>
              </>,
            )}
          </Disclosure>
        )}
        {can.withdraw && (
          <Disclosure title={t("owner.withdraw")}>
            <p>{t("owner.withdrawText")}</p>
            {form("withdraw", <SubmitButton variant="danger">{t("owner.withdrawNow")}</SubmitButton>)}
          </Disclosure>
        )}
      </div>
    </Card>
  );
}

/** For the driver whose space another car takes. */
export function SpaceWarning({
  pass,
  warning,
  action,
}: {
  pass: string;
  warning: Warning;
  action: FormAction;
}) {
  const t = useTranslations("overstay.next");
  const language = useLocale();
  const { day, title, paragraphs, refund, alternatives } = warning;
  return (
    <div className="grid grid-cols-1 gap-4 print:hidden">
      <Notice tone={warning.isCleared ? "success" : "warning"} title={title}>
        {paragraphs.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </Notice>
      {refund !== undefined && (
        <Disclosure
          data-online-only
          title={t(warning.isWholeStay ? "cancelStay" : "cancelDay", { day: formatDay(day, language) })}
        >
          <ActionForm action={action} className="grid gap-3">
            <HiddenFields values={{ pass, day, intent: "give_up", expected_refund: toDecimal(refund) }} />
            <SubmitButton variant="danger">
              {t("confirm", { amount: formatMoney(refund, language) })}
            </SubmitButton>
          </ActionForm>
        </Disclosure>
      )}
      {alternatives && (
        <div data-online-only className="mb-4">
          <OtherSpots {...alternatives} />
        </div>
      )}
    </div>
  );
}
