import { and, desc, eq, gt, isNotNull, lte, not, or, type SQL } from "drizzle-orm";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { type Day, wallClock } from "@/lib/core/brussels-time";
import { formatDay, formatInstant } from "@/lib/core/format-stay";
import type { Language } from "@/lib/core/language";
import { type Cents, formatMoney } from "@/lib/core/money";
import { isRecurring } from "@/lib/core/stay";
import { terms } from "@/lib/core/terms";
import type { Platform, Store } from "@/lib/platform/context";
import { translator } from "@/lib/platform/translator";
import { type Alternatives, findAlternatives } from "../cases/find-alternatives";
import { isWholeStayLost } from "../changes/cancel-booking";
import { type BookingRow, bookings, isRecurringBooking, lastsUntil } from "../tables";
import { describeTimes } from "./describe-times";
import { offerFor } from "./give-up-day";
import { findDue, findTry } from "./pay-overstay";
import { type ByDriver, type ByOwner, canGiveTime, findOfParty, findReportable } from "./report-overstay";
import {
  chargesExtraTime,
  freeUntil,
  hoursAfter,
  isDisputed,
  isOpenToAnswers,
  isVoid,
  lastEnd,
} from "./rules";
import { listOverstays, readPaid } from "./settle-overstay";
import type { OverstayRow } from "./tables";
import { findWarning } from "./warn-displaced";

type Context = Pick<Platform, "db" | "clock" | "settings">;
type Reader = "driver" | "owner";

export const overstayStates = ["open", "disputed", "due", "unpaid", "paid", "free"] as const;

/** Where a report stands. Pass, owner's page, mails and support all speak from this. */
export async function readOverstay({ db, clock }: Store, overstay: OverstayRow) {
  const { closedAt, billedAt } = overstay;
  const due = (await findDue(db, overstay))?.total ?? 0;
  const paid = await readPaid(db, overstay);
  const isLate = billedAt && clock.now() >= hoursAfter(billedAt, terms.overstayUnpaidDays * 24);
  let state: (typeof overstayStates)[number] = paid > 0 ? "paid" : "free";
  if (due > 0) state = isLate ? "unpaid" : "due";
  if (isDisputed(overstay) && !isVoid(overstay)) state = "disputed";
  if (!closedAt) state = "open";
  return { ...overstay, state, due, paid };
}

export type Overstay = Awaited<ReturnType<typeof readOverstay>>;

const canExtend = ({ status, stay }: BookingRow, { closedAt }: OverstayRow) =>
  !closedAt && status === "confirmed" && !isRecurring(stay);

export function describeOverstay(
  booking: BookingRow,
  overstay: Overstay,
  reader: Reader,
  language: Language,
) {
  const t = translator(language);
  const { state, ending, verdict, leftAt, goneAt, due, paid } = overstay;
  const values = {
    amount: formatMoney(due || paid, language),
    until: formatInstant(overstay.openUntil, language),
    hours: terms.caseAnswerHours,
  };
  const isCharged = chargesExtraTime(booking);
  const paragraphs = [
    ending && ending !== "left" && ending !== "gone" && t(`overstay.ending.${ending}`),
    verdict && t(`overstay.verdict.${verdict}`),
    state === "open" && isDisputed(overstay) && t(`overstay.${reader}.disputed.text`, values),
    t(`overstay.${reader}.${state}.text`, values),
    reader === "driver" && state === "open" && booking.status === "confirmed" && t("overstay.driver.hasCode"),
    reader === "driver" && canExtend(booking, overstay) && t("overstay.driver.canExtend"),
    reader === "driver" && due > 0 && !verdict && t("overstay.driver.canDispute"),
    !isVoid(overstay) && !isCharged && t("overstay.notCharged"),
    isCharged && state === "open" && t("overstay.charged"),
    isCharged && leftAt && goneAt && !verdict && !isVoid(overstay) && t("overstay.driversTime"),
  ];
  return {
    title: t(`overstay.${reader}.${state}.title`, values),
    paragraphs: paragraphs.filter((paragraph) => typeof paragraph === "string"),
    facts: describeTimes(overstay, language),
  };
}

export type OverstayView = Awaited<ReturnType<typeof viewOverstays>>["overstays"][number];

/** A booking's reports as its driver or its owner sees them, and what she can do. Of the settled ones, the latest. */
export async function viewOverstays(context: Store, input: (ByDriver | ByOwner) & { language: Language }) {
  const { db, clock } = context;
  const now = clock.now();
  const booking = await findOfParty(context, input);
  const reader: Reader = "pass" in input ? "driver" : "owner";
  const known = await listOverstays(db, booking.id);
  const views = [];
  for (const row of known) {
    const overstay = await readOverstay(context, row);
    const { id, state, due, closedAt } = overstay;
    const isOpen = isOpenToAnswers(row, now);
    if (views.length > 0 && !isOpen && due === 0) continue;
    const { day, time } = wallClock(row.goneAt ?? row.leftAt ?? (closedAt ? row.seenAt : now));
    views.push({
      id,
      state,
      due,
      ...describeOverstay(booking, overstay, reader, input.language),
      suggestedTime: `${day}T${time}`,
      isProcessing: (await findTry(db, row))?.status === "processing",
      can: {
        giveTime: await canGiveTime(context, row, reader === "driver" ? "leftAt" : "goneAt"),
        dispute: isOpen && !isDisputed(row) && (reader === "driver" ? state !== "free" : !!row.leftAt),
        withdraw: isOpen && reader === "owner",
        extend: reader === "driver" && canExtend(booking, row),
      },
    });
  }
  return { overstays: views, canReport: reader === "owner" && !!(await findReportable(context, booking)) };
}

/** For her dashboard: the cars that should just have left, and those that she has reported. */
export async function listJustEnded({ db, clock }: Store, { actor }: { actor: Actor }) {
  const now = clock.now();
  const since = hoursAfter(now, -terms.overstayReportHours);
  const paid = (...conditions: (SQL | undefined)[]) =>
    db
      .select()
      .from(bookings)
      .where(
        and(
          eq(bookings.ownerId, userIdOf(actor)),
          isNotNull(bookings.confirmedAt),
          lte(bookings.startsAt, now),
          ...conditions,
        ),
      );
  const endsOtherwise = or(
    isNotNull(bookings.overstayUntil),
    and(eq(bookings.status, "cancelled"), gt(bookings.endsAt, since)),
    and(isRecurringBooking, gt(lastsUntil, since), gt(bookings.endsAt, since)),
  ) as SQL;
  const recent = [
    ...(await paid(endsOtherwise)),
    ...(await paid(not(endsOtherwise), gt(bookings.endsAt, since), lte(bookings.endsAt, now))
      .orderBy(desc(bookings.endsAt))
      .limit(mostLookedAt)),
  ];
  const candidates = recent
    .flatMap((booking) => {
      const endedAt = lastEnd(booking, now);
      return endedAt ? { booking, endedAt, isReported: booking.overstayUntil !== null } : [];
    })
    .sort((a, b) => Number(b.isReported) - Number(a.isReported) || b.endedAt.getTime() - a.endedAt.getTime());
  const ended = [];
  for (const { booking, endedAt, isReported } of candidates.slice(0, mostLookedAt)) {
    const { id, plate, place } = booking;
    if (isReported || (endedAt > since && (await findReportable({ db, clock }, booking))))
      ended.push({ id, plate, spotName: place.name, endedAt, isReported });
    if (ended.length === mostShown) break;
  }
  return ended;
}

/** More would push her spots off the page. The others are among her bookings. */
const mostShown = 6;
const mostLookedAt = 50;

export interface Warning {
  day: Day;
  isCleared: boolean;
  title: string;
  paragraphs: string[];
  /** What cancelling gives back. */
  refund?: Cents;
  isWholeStay: boolean;
  alternatives?: Alternatives;
}

/** For the pass of a driver whose space another car takes, or took until just now. */
export async function viewWarning(context: Context, input: ByDriver & { language: Language }) {
  return describeWarning(context, { ...(await findOfParty(context, input)), language: input.language });
}

/** It says nothing of the other driver. */
export async function describeWarning(
  context: Context,
  booking: BookingRow,
  about?: Day,
): Promise<Warning | undefined> {
  const warning = await findWarning(context.db, booking, context.clock.now(), about);
  if (!warning) return undefined;
  const { language } = booking;
  const t = translator(language);
  const { day, clearedAt, isUnconfirmed } = warning;
  const refund = (await offerFor(context, booking, day))?.refund;
  const isWholeStay = isWholeStayLost(booking);
  const cleared = isUnconfirmed ? "unconfirmed" : "gone";
  const state = clearedAt ? cleared : "taken";
  const values = {
    day: formatDay(day, language),
    amount: formatMoney(refund ?? 0, language),
    until: formatInstant(freeUntil(warning), language),
  };
  return {
    day,
    isCleared: clearedAt !== null,
    title: t(`overstay.next.${state}.title`),
    paragraphs: [
      t(`overstay.next.${state}.text`, values),
      ...(refund === undefined ? [] : [t(`overstay.next.${isWholeStay ? "freeStay" : "freeDay"}`, values)]),
      ...(clearedAt && refund !== undefined ? [t("overstay.next.until", values)] : []),
    ],
    refund,
    isWholeStay,
    alternatives: clearedAt ? undefined : await findAlternatives(context, booking),
  };
}
