import { and, desc, eq, gt, inArray } from "drizzle-orm";
import { type Day, minutesAfter } from "@/lib/core/brussels-time";
import type { Language } from "@/lib/core/language";
import { languageOf } from "@/lib/core/language";
import { pagePath, spotPath } from "@/lib/core/links";
import type { Cents } from "@/lib/core/money";
import { isRecurring, type Stay } from "@/lib/core/stay";
import { isFreeToCancel } from "@/lib/core/terms";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { publicSpot } from "@/lib/listings/public-spot";
import { reviews, spots } from "@/lib/listings/tables";
import { readBookingTotal } from "@/lib/payments/orders";
import { findHoldingPayment, type Payment } from "@/lib/payments/payments";
import type { Platform, Store } from "@/lib/platform/context";
import { currentAccess, fullAddress, navigationUrl } from "../booked-place";
import { caseKindOf } from "../cases/problems-and-findings";
import type { CaseNotice } from "../cases/read-cases";
import { describeCaseToDriver, readCases } from "../cases/read-cases";
import { mayBeParked } from "../cases/report-cannot-leave";
import type { DriverCancellation } from "../changes/cancel-booking";
import { previewCancellation } from "../changes/cancel-booking";
import { isMovable } from "../changes/move-rules";
import { droppableDays } from "../changes/open-days";
import { findByPass } from "../find-booking";
import type { MoneyNotice } from "../money/describe-money";
import { describeDriverMoney } from "../money/describe-money";
import { readMoney } from "../money/read-money";
import { type Plan, readPlan } from "../monthly/read-plan";
import type { BookedPlace, BookingEventKind, BookingRow, Party } from "../tables";
import { bookingEvents } from "../tables";
import { accessEndsAt, hasAccess, isActive, isRateable, isReportable } from "../terms";
import { codeWindow, type Visit, visitsLeft } from "../visits";
import { readComingClosedDays } from "./closed-days";

type AccessCodeView =
  /** The spot has none, or her last visit is over. */
  | { state: "none" }
  | { state: "later"; from: Date }
  | { state: "ready" }
  | { state: "shown"; code: string; until: Date };

/** An extension or a move that awaits payment. */
interface PendingChange {
  kind: "extension" | "move";
  stay: Stay;
  amount: Cents;
  /** Asking for the change again with this leads to its payment page. */
  expectedTotal: Cents;
  /** Absent while the bank is processing it. */
  payBy: Date | null;
}

export interface PassView {
  reference: string;
  /** `between` two periods of a pattern. */
  phase: "upcoming" | "under_way" | "between" | "ended" | "cancelled";
  language: Language;
  stay: Stay;
  startsAt: Date;
  endsAt: Date;
  /** The present or next one first. Without closed days, and empty once the booking is over or cancelled. */
  visits: Visit[];
  /** Until when the pass gives the code and the way. Absent once it does not. */
  accessUntil: Date | null;
  /** The owner says that her car is still there. */
  isOverstaying: boolean;
  termsVersion: string;
  plate: string;
  email: string;
  total: Cents;
  place: BookedPlace & { address: string; navigationUrl: string };
  /** Absent once the listing is no longer offered, or describes another place. */
  listing: { path: string; photos: PublicSpot["photos"] } | null;
  accessCode: AccessCodeView;
  /**
   * Absent when it can no longer be cancelled, or dropping days or stopping gives her as much and keeps the rest.
   * Hand `refund` back as `expected_refund`.
   */
  cancellation: DriverCancellation | null;
  droppableDays: Day[];
  /** Of a monthly stay. */
  plan: Plan | null;
  closedDays: Day[];
  cancelledBy: Party | null;
  money: MoneyNotice[];
  pendingChange: PendingChange | null;
  recentChange: RecentChange | null;
  /** That she cannot park. */
  hasOpenCase: boolean;
  /** Where her latest report that she cannot park stands, and the latest that she cannot leave. */
  report: CaseNotice | null;
  leaveReport: (CaseNotice & { isOpen: boolean }) | null;
  review: { rating: number; comment: string | null } | null;
  /** The operator's address, or without one the contact page. */
  help: { email?: string; phone?: string; url: string };
  /** `parkElsewhere`: she was left without her space, and some of her stay is still to come. */
  can: {
    extend: boolean;
    move: boolean;
    changePlate: boolean;
    parkElsewhere: boolean;
    report: boolean;
    reportStuck: boolean;
    rate: boolean;
  };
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
  const [{ place, accessCode, hasMoved }, [spot], [review], hold, money, recentChange, cases] =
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
  const report = cases.find(({ problem }) => caseKindOf(problem) === "cannot_park");
  const stuck = cases.find(({ problem }) => problem === "cannot_leave");
  const hasOpenCase = Boolean(report && !report.closedAt);
  const isLetDown = hasOpenCase || cancelledBy === "owner" || cancelledBy === "staff";
  const closedDays = await readComingClosedDays(db, booking, now);
  const left = visitsLeft(booking, now);
  const open = left.filter((visit) => !stay.weekdays || !closedDays.includes(visit.stay.from));
  const droppable = droppableDays(booking, now);
  const hasBetterWayOut = !isFreeToCancel(booking, now) && (droppable.length > 0 || stay.monthly);
  const total = await readBookingTotal(db, id);
  const helpAddress = settings.OPERATOR_EMAIL;
  return {
    reference,
    phase: phaseOf(booking, open[0], now),
    language,
    stay,
    startsAt,
    endsAt,
    visits: active ? open : [],
    accessUntil: access ? accessEndsAt(booking) : null,
    isOverstaying: booking.overstayUntil !== null,
    termsVersion: booking.termsVersion,
    plate,
    email,
    total,
    place: { ...place, address: fullAddress(place), navigationUrl: navigationUrl(place) },
    listing:
      spot?.status === "published" && !hasMoved
        ? { path: spotPath(language, spot), photos: publicSpot(settings, spot, {}).photos }
        : null,
    accessCode: accessCodeView(booking, accessCode, now),
    cancellation: active && !hasBetterWayOut ? await previewCancellation(db, booking, now) : null,
    droppableDays: droppable,
    plan: await readPlan(context, booking),
    closedDays,
    cancelledBy,
    money: describeDriverMoney(money, language),
    pendingChange: hold ? pendingChangeOf(hold, total) : null,
    recentChange,
    hasOpenCase,
    report: report ? describeCaseToDriver(report, money, { language, now }) : null,
    leaveReport: stuck
      ? { ...describeCaseToDriver(stuck, money, { language, now }), isOpen: !stuck.closedAt }
      : null,
    review: review ?? null,
    help: {
      email: helpAddress,
      phone: settings.OPERATOR_PHONE,
      url: helpAddress ? `mailto:${helpAddress}?subject=${reference}` : pagePath(language, "/contact"),
    },
    can: {
      extend: access && !isRecurring(stay),
      move: isMovable(booking, now),
      changePlate: active,
      parkElsewhere: isLetDown && left.length > 0,
      report: isReportable(booking, now),
      reportStuck: mayBeParked(booking, now),
      rate: isRateable(booking, now) && !!spot && !review,
    },
  };
}

function pendingChangeOf(hold: Payment, paid: Cents): PendingChange | null {
  const { sessionId, amount, status, holdUntil } = hold;
  const { kind, stay } = hold.order;
  if (!sessionId || (kind !== "extension" && kind !== "move")) return null;
  const expectedTotal = kind === "move" ? paid + amount : amount;
  return { kind, stay, amount, expectedTotal, payBy: status === "open" ? holdUntil : null };
}

function phaseOf(
  { status, startsAt, endsAt }: BookingRow,
  next: Visit | undefined,
  now: Date,
): PassView["phase"] {
  if (status === "cancelled") return "cancelled";
  if (now < startsAt) return "upcoming";
  if (now >= endsAt) return "ended";
  return next && next.start <= now ? "under_way" : "between";
}

function accessCodeView(booking: BookingRow, code: string | null, now: Date): AccessCodeView {
  const window = codeWindow(booking, now);
  if (!code || !window) return { state: "none" };
  if (now < window.start) return { state: "later", from: window.start };
  return booking.codeShownAt ? { state: "shown", code, until: window.end } : { state: "ready" };
}

type RecentChange = "plate" | "extended" | "moved" | "unmoved" | "dropped" | "days";

const recentMinutes = 15;

/** A new hold or a cancellation overtakes the change before it. */
const changes = new Map<BookingEventKind, RecentChange | null>([
  ["plate_changed", "plate"],
  ["extended", "extended"],
  ["extension_dropped", "dropped"],
  ["moved", "moved"],
  ["move_dropped", "unmoved"],
  ["day_dropped", "days"],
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
