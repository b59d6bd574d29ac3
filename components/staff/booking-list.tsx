import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { UnreadBadge } from "@/components/thread/unread-badge";
import { Badge } from "@/components/ui/badge";
import { StayText } from "@/components/ui/stay-text";
import { bookingFilePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { BookingLine } from "@/lib/staff/support/booking-by-reference";
import type { CaseQueue } from "@/lib/staff/support/cases";
import { StaffLink } from "./links";
import { List } from "./list";
import { Moment } from "./moment";

const tones = { held: "warning", confirmed: "success", expired: "neutral", cancelled: "danger" } as const;

export function BookingBadge({ status }: Pick<BookingLine, "status">) {
  return <Badge tone={tones[status]}>{useTranslations("staff.status")(status)}</Badge>;
}

type ShownLine = BookingLine & { earlierPlate?: string | null };

export function BookingList({ bookings }: { bookings: ShownLine[] }) {
  return (
    <List>
      {bookings.map((booking) => (
        <BookingRow key={booking.reference} booking={booking} />
      ))}
    </List>
  );
}

/** The whole row is the link. `children` lead it. */
export function BookingRow({ booking, children }: { booking: ShownLine; children?: ReactNode }) {
  const { reference, status, spotName, stay, total, plate, earlierPlate, email } = booking;
  const t = useTranslations("staff.lookUp");
  return (
    <li className="relative space-y-1 hover:bg-sunken">
      {children}
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <StaffLink
          path={bookingFilePath(reference)}
          className="font-mono font-bold after:absolute after:inset-0"
        >
          {reference}
        </StaffLink>
        <BookingBadge status={status} />
        <span className="ml-auto font-semibold tabular-nums">{formatMoney(total, useLocale())}</span>
      </p>
      <p>
        {spotName} · <StayText stay={stay} />
      </p>
      <p className="text-sm text-muted">
        {[plate, earlierPlate && t("earlierPlate", { plate: earlierPlate }), email]
          .filter(Boolean)
          .join(" · ")}
      </p>
    </li>
  );
}

type Report = Pick<CaseQueue["cases"][number], "problem" | "message" | "openedAt"> & {
  answerBy?: Date | null;
  unread?: number;
};

export function CaseReport({ problem, message, openedAt, answerBy, unread = 0 }: Report) {
  const t = useTranslations();
  return (
    <div className="space-y-2 pb-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p className="text-lg font-bold">{t(`parkingProblems.${problem}`)}</p>
        <p className="text-sm text-muted">
          <Moment at={openedAt} />
        </p>
      </div>
      <UnreadBadge count={unread} />
      {/* Who cannot leave needs help now, and a date two days away would say otherwise. */}
      {answerBy && problem !== "cannot_leave" && (
        <p className="text-sm font-semibold">
          {t("staff.cases.answerBy")} <Moment at={answerBy} />
        </p>
      )}
      {message && (
        <blockquote className="whitespace-pre-line border-l-4 border-line-strong pl-3">{message}</blockquote>
      )}
    </div>
  );
}
