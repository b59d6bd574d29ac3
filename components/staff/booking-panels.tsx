import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { Rows } from "@/components/ui/rows";
import { listingFilePath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import type { BookingFile } from "@/lib/staff/support/view-booking";
import { ActionLink, StaffLink } from "./links";
import { Moment } from "./moment";
import { MailLink, Panel } from "./panel";

export function DriverPanel({ reference, status, wasPaid, guest, codeShownAt }: BookingFile) {
  const t = useTranslations("staff.booking");
  const language = useLocale();
  if (!guest) {
    return (
      <Panel title={t("guest")}>
        <p className="text-muted">{t("erased")}</p>
      </Panel>
    );
  }
  const { email, phone, plate } = guest;
  const on = { reference };
  const call = phone && (
    <a href={`tel:${phone.replace(/[^\d+]/g, "")}`} className="link">
      {phone}
    </a>
  );
  return (
    <Panel
      title={t("guest")}
      actions={
        <>
          {status === "confirmed" && <ActionLink name="resend_pass" on={on} />}
          {wasPaid && <ActionLink name="correct_email" on={on} />}
          <ActionLink name="erase_guest" on={on} variant="danger" />
        </>
      }
    >
      <Rows
        rows={[
          { label: t("plate"), value: plate },
          { label: t("email"), value: <MailLink email={email} /> },
          ...(call ? [{ label: t("phone"), value: call }] : []),
          {
            label: t("language"),
            value: new Intl.DisplayNames(language, { type: "language" }).of(guest.language),
          },
          { label: t("codeShown"), value: codeShownAt ? <Moment at={codeShownAt} /> : t("no") },
        ]}
      />
    </Panel>
  );
}

export function SpotPanel({ spot, ownerEmail }: BookingFile) {
  const t = useTranslations("staff.booking");
  const name = spot.status ? (
    <StaffLink path={listingFilePath(spot.id)} className="link">
      {spot.name}
    </StaffLink>
  ) : (
    spot.name
  );
  return (
    <Panel title={t("spot")}>
      <p>
        {name}
        <span className="block text-muted">{spot.address}</span>
      </p>
      {ownerEmail && <Rows rows={[{ label: t("owner"), value: <MailLink email={ownerEmail} /> }]} />}
    </Panel>
  );
}

const refundTones = {
  queued: "warning",
  pending: "warning",
  succeeded: "success",
  failed: "danger",
  replaced: "neutral",
} as const;

export function MoneyPanel({ reference, status, total, refundable, heldByDispute, refunds }: BookingFile) {
  const t = useTranslations("staff");
  const language = useLocale();
  return (
    <Panel
      title={t("booking.money")}
      actions={
        <>
          {refundable > 0 && (
            <ActionLink name="refund_booking" on={{ reference, amount: toDecimal(refundable) }} />
          )}
          {status === "confirmed" && <ActionLink name="cancel_booking" on={{ reference }} variant="danger" />}
        </>
      }
    >
      <Rows
        rows={[
          { label: t("booking.total"), value: formatMoney(total, language) },
          ...(heldByDispute > 0
            ? [{ label: t("booking.heldByDispute"), value: formatMoney(heldByDispute, language) }]
            : []),
          { label: t("booking.refundable"), value: formatMoney(refundable, language) },
        ]}
      />
      {refunds.map(({ id, amount, status, borneBy, note }) => (
        <div key={id} className="space-y-1 border-t border-line pt-3">
          <p className="flex items-center justify-between gap-3 font-semibold">
            <Badge tone={refundTones[status]}>{t("booking.refund", { status })}</Badge>
            {formatMoney(-amount, language)}
          </p>
          <p className="text-sm text-muted">{[t(`choices.${borneBy}`), note].filter(Boolean).join(" · ")}</p>
        </div>
      ))}
    </Panel>
  );
}
