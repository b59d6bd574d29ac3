import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import { describeCause } from "@/lib/bookings/alerts/describe-cause";
import { formatInstant } from "@/lib/core/format-stay";
import { formatMoney } from "@/lib/core/money";
import type { BookingFile } from "@/lib/staff/support/view-booking";
import { Moment } from "./moment";

type Event = BookingFile["timeline"][number];

const troubles: Event["kind"][] = [
  "payment_rejected",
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

  function notesOf({ kind, details: { amount, mail, from, to, reason, cause, said, stripe_id } }: Event) {
    return [
      typeof amount === "number" && formatMoney(amount, language),
      mail && t("mailKind", { mail: String(mail) }),
      kind === "plate_changed" && to && `${from} → ${to}`,
      kind === "extended" && formatInstant(new Date(String(to)), language),
      kind === "cancelled" && reason,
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
