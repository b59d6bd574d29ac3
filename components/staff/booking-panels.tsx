import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import { Badge } from "@/components/ui/badge";
import { Rows } from "@/components/ui/rows";
import { eventsWithNote, staysOfMove } from "@/lib/bookings/event-details";
import { formatDays, formatInstant, formatStay } from "@/lib/core/format-stay";
import { listingFilePath } from "@/lib/core/links";
import { formatMoney, toDecimal } from "@/lib/core/money";
import type { BookingFile } from "@/lib/staff/support/view-booking";
import { describeCause } from "@/lib/staff/wording";
import { ActionLink, StaffLink } from "./links";
import { Moment } from "./moment";
import { MailLink, Panel } from "./panel";

export function DriverPanel({ reference, status, wasPaid, driver, codeShownAt }: BookingFile) {
  const t = useTranslations("staff.booking");
  const language = useLocale();
  if (!driver) {
    return (
      <Panel title={t("driver")}>
        <p className="text-muted">{t("erased")}</p>
      </Panel>
    );
  }
  const { email, phone, plate } = driver;
  const on = { reference };
  const call = phone && (
    <a href={`tel:${phone.replace(/[^\d+]/g, "")}`} className="link">
      {phone}
    </a>
  );
  return (
    <Panel
      title={t("driver")}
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
            value: new Intl.DisplayNames(language, { type: "language" }).of(driver.language),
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

export function MoneyPanel(file: BookingFile) {
  const { reference, status, plan, total, credited, refundable, heldByDispute, fees, refunds } = file;
  const t = useTranslations("staff");
  const language = useLocale();
  return (
    <Panel
      title={t("booking.money")}
      actions={
        <>
          {refundable > 0 && !plan && (
            <ActionLink name="refund_booking" on={{ reference, amount: toDecimal(refundable) }} />
          )}
          {status === "confirmed" && !plan && (
            <ActionLink name="cancel_booking" on={{ reference }} variant="danger" />
          )}
        </>
      }
    >
      <Rows
        rows={[
          { label: t(plan ? "booking.paidSoFar" : "booking.total"), value: formatMoney(total, language) },
          ...(credited > 0 ? [{ label: t("booking.credited"), value: formatMoney(credited, language) }] : []),
          ...(heldByDispute > 0
            ? [{ label: t("booking.heldByDispute"), value: formatMoney(heldByDispute, language) }]
            : []),
          { label: t("booking.refundable"), value: formatMoney(refundable, language) },
          ...(fees ? [{ label: t("finance.fees"), value: formatMoney(fees, language) }] : []),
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

type Event = BookingFile["timeline"][number];

const troubles: Event["kind"][] = [
  "payment_rejected",
  "month_failed",
  "method_lost",
  "case_opened",
  "refund_failed",
  "dispute_open",
  "dispute_lost",
  "transfer_failed",
];

function dotOf({ kind, details }: Event): string {
  if (troubles.includes(kind)) return "bg-danger";
  return details.mail ? "bg-line-strong" : "bg-accent";
}

/** Newest first. A mail shows as waiting only until it is sent. */
export function Timeline({ timeline }: Pick<BookingFile, "timeline">) {
  const t = useTranslations("staff");
  const language = useLocale();
  const isSent = ({ key }: Event) =>
    timeline.some((event) => event.kind === "mail_sent" && event.key === key);
  const events = timeline.filter((event) => event.kind !== "mail_queued" || !isSent(event)).reverse();

  function notesOf({ kind, details }: Event) {
    const { amount, mail, from, to, days, last_day, reason, cause, said, stripe_id } = details;
    const date = (day: unknown) => formatDays([String(day)], language);
    return [
      kind !== "plate_changed" && kind !== "extended" && from && t("booking.fromDay", { day: date(from) }),
      (kind === "month_carried" || kind === "month_paid") && to && t("booking.untilDay", { day: date(to) }),
      kind === "monthly_ended" && t("plan.ended", { by: String(details.by) }),
      last_day && t("booking.untilDay", { day: date(last_day) }),
      days && formatDays(String(days).split(","), language),
      kind === "moved" &&
        staysOfMove(details)
          .map((stay) => formatStay(stay, language))
          .join(" → "),
      typeof amount === "number" && formatMoney(amount, language),
      mail && t("mailKind", { mail: String(mail) }),
      kind === "plate_changed" && to && `${from} → ${to}`,
      kind === "extended" && formatInstant(new Date(String(to)), language),
      details.left_at && formatInstant(new Date(String(details.left_at)), language),
      eventsWithNote.includes(kind) && reason,
      describeCause(kind, cause, language),
      said,
      stripe_id,
    ].filter(Boolean);
  }

  return (
    <ol className="ml-1.5 space-y-4 border-l-2 border-line">
      {events.map((event) => (
        <li key={event.id} className="relative pl-5">
          <span
            className={clsx(
              "absolute top-1.5 -left-[7px] size-3 rounded-full ring-4 ring-surface",
              dotOf(event),
            )}
          />
          <p className="flex flex-wrap items-baseline justify-between gap-x-4">
            <span className="font-semibold">
              {t(`events.${event.kind}`, { by: String(event.details.by) })}
            </span>
            <span className="text-sm text-muted">
              <Moment at={event.at} />
            </span>
          </p>
          <p className="text-sm text-muted wrap-anywhere">{notesOf(event).join(" · ")}</p>
        </li>
      ))}
    </ol>
  );
}
