import { and, desc, eq, gt, inArray } from "drizzle-orm";
import { minutesAfter } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { languageOf } from "@/lib/core/language";
import { pagePath, spotPath } from "@/lib/core/links";
import type { Cents } from "@/lib/core/money";
import type { Stay } from "@/lib/core/stay";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { publicSpot } from "@/lib/listings/public-spot";
import { reviews, spots } from "@/lib/listings/tables";
import { readBookingTotal } from "@/lib/payments/orders";
import { findHoldingPayment } from "@/lib/payments/payments";
import type { Platform, Store } from "@/lib/platform/context";
import { currentAccess, fullAddress, navigationUrl } from "../booked-place";
import type { CaseNotice } from "../cases/read-cases";
import { describeCaseToDriver, readCases } from "../cases/read-cases";
import type { DriverCancellation } from "../changes/cancel-booking";
import { previewCancellation } from "../changes/cancel-booking";
import { findByPass } from "../find-booking";
import type { MoneyNotice } from "../money/describe-money";
import { describeDriverMoney } from "../money/describe-money";
import { readMoney } from "../money/read-money";
import type { BookedPlace, BookingEventKind, BookingRow, Party } from "../tables";
import { bookingEvents } from "../tables";
import { accessEndsAt, codeAvailableFrom, hasAccess, isActive, isRateable, isReportable } from "../terms";

type AccessCodeView =
  /** The spot has none, or the booking is over. */
  { state: "none" } | { state: "later"; from: Date } | { state: "ready" } | { state: "shown"; code: string };

export interface PassView {
  reference: string;
  phase: "upcoming" | "under_way" | "ended" | "cancelled";
  language: Language;
  stay: Stay;
  startsAt: Date;
  /** The time to leave by. */
  endsAt: Date;
  /** Until when the pass gives the code and the way. Absent once it does not. */
  accessUntil: Date | null;
  plate: string;
  email: string;
  total: Cents;
  place: BookedPlace & { address: string; navigationUrl: string };
  /** Absent once the listing is no longer offered, or describes another place. */
  listing: { path: string; photos: PublicSpot["photos"] } | null;
  accessCode: AccessCodeView;
  /** Absent when it can no longer be cancelled. Hand `refund` back as `expected_refund`. */
  cancellation: DriverCancellation | null;
  cancelledBy: Party | null;
  money: MoneyNotice[];
  /** An extension that awaits payment. It has no deadline while the bank is processing it. */
  pendingExtension: { stay: Stay; amount: Cents; payBy: Date | null } | null;
  recentChange: RecentChange | null;
  hasOpenCase: boolean;
  /** Where her latest report stands. */
  report: CaseNotice | null;
  review: { rating: number; comment: string | null } | null;
  /** The operator's address, or without one the contact page. */
  help: { email?: string; url: string };
  /** `parkElsewhere`: she was left without her space, and some of her stay is still to come. */
  can: { extend: boolean; changePlate: boolean; parkElsewhere: boolean; report: boolean; rate: boolean };
}

/** Everything on the pass page. Never hand this to another entry point: it can hold the access code. */
export async function viewPass(
  context: Pick<Platform, "db" | "clock" | "settings">,
  input: { pass: unknown; language?: unknown },
): Promise<PassView> {
  const { db, settings } = context;
  const now = context.clock.now();
  const booking = await findByPass(db, input.pass);
  const { id, reference, stay, startsAt, endsAt, plate, email, cancelledBy } = booking;
  const language = languageOf(input.language) ?? booking.language;
  const [active, access] = [isActive(booking, now), hasAccess(booking, now)];
  const [{ place, accessCode, hasMoved }, [spot], [review], hold, money, recentChange, [report]] =
    await Promise.all([
      currentAccess(db, booking, now),
      db.select().from(spots).where(eq(spots.id, booking.spotId)),
      db
        .select({ rating: reviews.rating, comment: reviews.comment })
        .from(reviews)
        .where(eq(reviews.bookingId, id)),
      findHoldingPayment(db, id),
      readMoney(db, booking),
      readRecentChange(context, id),
      readCases(db, booking),
    ]);
  const isLetDown = money.hasOpenCase || cancelledBy === "owner" || cancelledBy === "staff";
  const helpAddress = settings.OPERATOR_EMAIL;
  return {
    reference,
    phase: phaseOf(booking, now),
    language,
    stay,
    startsAt,
    endsAt,
    accessUntil: access ? accessEndsAt(booking) : null,
    plate,
    email,
    total: await readBookingTotal(db, id),
    place: { ...place, address: fullAddress(place), navigationUrl: navigationUrl(place) },
    listing:
      spot?.status === "published" && !hasMoved
        ? { path: spotPath(language, spot), photos: publicSpot(settings, spot, {}).photos }
        : null,
    accessCode: accessCodeView(booking, accessCode, now),
    cancellation: active ? await previewCancellation(db, booking, now) : null,
    cancelledBy,
    money: describeDriverMoney(money, language),
    pendingExtension: hold?.sessionId
      ? {
          stay: hold.order.stay,
          amount: hold.amount,
          payBy: hold.status === "open" ? hold.holdUntil : null,
        }
      : null,
    recentChange,
    hasOpenCase: money.hasOpenCase,
    report: report ? describeCaseToDriver(report, money, { language, now }) : null,
    review: review ?? null,
    help: {
      email: helpAddress,
      url: helpAddress ? `mailto:${helpAddress}?subject=${reference}` : pagePath(language, "/contact"),
    },
    can: {
      extend: access,
      changePlate: active,
      parkElsewhere: isLetDown && now < endsAt,
      report: isReportable(booking, now),
      rate: isRateable(booking, now) && !!spot && !review,
    },
  };
}

function phaseOf({ status, startsAt, endsAt }: BookingRow, now: Date): PassView["phase"] {
  if (status === "cancelled") return "cancelled";
  if (now < startsAt) return "upcoming";
  return now < endsAt ? "under_way" : "ended";
}

function accessCodeView(booking: BookingRow, code: string | null, now: Date): AccessCodeView {
  if (!code) return { state: "none" };
  if (booking.codeShownAt) return { state: "shown", code };
  const from = codeAvailableFrom(booking);
  return now < from ? { state: "later", from } : { state: "ready" };
}

type RecentChange = "plate" | "extended" | "dropped";

const recentMinutes = 15;

/** A new hold or a cancellation overtakes the change before it. */
const changes = new Map<BookingEventKind, RecentChange | null>([
  ["plate_changed", "plate"],
  ["extended", "extended"],
  ["extension_dropped", "dropped"],
  ["held", null],
  ["cancelled", null],
]);

/** What the driver has just changed. An address can be reopened or typed, so only this may bring a notice. */
async function readRecentChange({ db, clock }: Store, bookingId: string): Promise<RecentChange | null> {
  const [last] = await db
    .select({ kind: bookingEvents.kind })
    .from(bookingEvents)
    .where(
      and(
        eq(bookingEvents.bookingId, bookingId),
        inArray(bookingEvents.kind, [...changes.keys()]),
        gt(bookingEvents.at, minutesAfter(clock.now(), -recentMinutes)),
      ),
    )
    .orderBy(desc(bookingEvents.id))
    .limit(1);
  return (last && changes.get(last.kind)) ?? null;
}
