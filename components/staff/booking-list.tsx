import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { StayText } from "@/components/ui/stay-text";
import { bookingFilePath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import type { BookingLine } from "@/lib/staff/support/booking-line";
import { StaffLink } from "./links";
import { List } from "./list";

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
