import { CarFront, ChevronRight, Hourglass, Lock, Repeat } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { UnreadBadge } from "@/components/thread/unread-badge";
import { Badge } from "@/components/ui/badge";
import { StayText } from "@/components/ui/stay-text";
import { formatDay, formatStay } from "@/lib/core/format-stay";
import { ownerBookingPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { isRecurring, type Stay } from "@/lib/core/stay";
import type { OwnerBooking } from "@/lib/owners/calendar/owner-bookings";

/** With `periods`, a pattern says when it is there on one day instead of when it comes next. */
export function BookingList({ bookings }: { bookings: (OwnerBooking & { periods?: Stay[] })[] }) {
  const t = useTranslations("ownerBookings");
  const language = useLocale();
  return (
    <ul className="divide-y divide-line overflow-hidden rounded-2xl border border-line bg-surface">
      {bookings.map(
        ({
          id,
          status,
          stay,
          lastDay,
          next,
          periods,
          spotName,
          formerAddress,
          plate,
          share,
          duringClosure,
          unreadMessages,
        }) => (
          <li key={id}>
            <Link
              href={ownerBookingPath(language, id)}
              prefetch={false}
              className="flex items-center gap-2 py-3.5 pr-2 pl-4 -outline-offset-4 hover:bg-sunken"
            >
              <div className="min-w-0 flex-1">
                <p className="font-bold">
                  <StayText stay={stay} />
                </p>
                <p className="text-sm text-muted">{spotName}</p>
                {stay.weekdays &&
                  periods?.map((period) => (
                    <p key={period.from} className="text-sm">
                      {formatStay(period, language)}
                    </p>
                  ))}
                {!periods && next && (
                  <p className="text-sm">{t("next", { period: formatStay(next, language) })}</p>
                )}
                <p className="mt-2 flex flex-wrap gap-1.5">
                  <UnreadBadge count={unreadMessages} />
                  {isRecurring(stay) && status !== "cancelled" && (
                    <Badge tone="success">
                      <Repeat />
                      {lastDay
                        ? t("until", { day: formatDay(lastDay, language) })
                        : t(stay.monthly ? "monthly" : "weekly")}
                    </Badge>
                  )}
                  {status === "held" && (
                    <Badge>
                      <Hourglass />
                      {t("paying")}
                    </Badge>
                  )}
                  {plate && (
                    <Badge>
                      <CarFront />
                      {plate}
                    </Badge>
                  )}
                  {status === "cancelled" && <Badge tone="danger">{t("cancelled")}</Badge>}
                  {formerAddress && (
                    <Badge tone="warning">{t("formerAddress", { address: formerAddress })}</Badge>
                  )}
                  {duringClosure && (
                    <Badge tone="warning">
                      <Lock />
                      {t("duringClosure")}
                    </Badge>
                  )}
                </p>
              </div>
              {plate !== null && (
                <p className="text-right font-bold tabular-nums">
                  <span className="block text-xs font-normal text-muted">
                    {t(stay.monthly ? "shareSoFar" : "share")}
                  </span>
                  {formatMoney(share, language)}
                </p>
              )}
              <ChevronRight className="size-5 shrink-0 text-muted" />
            </Link>
          </li>
        ),
      )}
    </ul>
  );
}
