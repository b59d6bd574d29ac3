import { z } from "zod";
import type { Store } from "@/lib/platform/context";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { recordEvent } from "../record-event";

const driverMailKinds = [
  "confirmation",
  "start_reminder",
  "end_reminder",
  "change",
  "code_change",
  "place_change",
  "cancellation",
  "late_payment",
  "payment_declined",
  "extension_declined",
  "refund",
  "refund_delayed",
  "refund_by_hand",
  "dispute_outcome",
  "case_received",
  "case_closed",
] as const;

const ownerMailKinds = [
  "owner_booking",
  "owner_change",
  "owner_cancellation",
  "owner_dispute_outcome",
  "owner_case",
  "owner_case_closed",
  "owner_refund",
] as const;

const monthlyMailKinds = [
  "month_announced",
  "month_unpaid",
  "month_paid",
  "month_returned",
  "method_lost",
  "closure",
  "reopening",
  "price_proposed",
  "price_reminder",
  "price_accepted",
  "monthly_end",
  "owner_price_accepted",
  "owner_monthly_end",
] as const;

const messageMailKinds = ["message", "owner_message"] as const;
const cannotLeaveMailKinds = ["cannot_leave", "owner_cannot_leave"] as const;

const overstayMailKinds = [
  "overstay",
  "overstay_reminder",
  "overstay_declined",
  "overstay_returned",
  "owner_overstay",
  "owner_overstay_unpaid",
  "space_taken",
  "space_free",
] as const;

/** What an owner can correct on a pass. */
export const corrections = ["address", "pin", "directions", "code"] as const;
export type Correction = (typeof corrections)[number];

const mailRequest = z.object({
  bookingId: z.uuid(),
  kind: z.enum([
    ...driverMailKinds,
    ...ownerMailKinds,
    ...monthlyMailKinds,
    ...messageMailKinds,
    ...cannotLeaveMailKinds,
    ...overstayMailKinds,
  ]),
  /** Tells apart the mails of one kind, such as one for each refund. */
  about: z.string().optional(),
  amount: z.int().optional(),
  changed: z.enum(["stay", "moved", "plate", "dropped"]).optional(),
  /** The days that it is about, and who is the cause. */
  days: z.array(z.string()).optional(),
  by: z.enum(["guest", "owner", "staff"]).optional(),
  /** Why a month could not be collected. */
  failure: z.string().optional(),
  corrected: z.array(z.enum(corrections)).optional(),
});

/** Names the mail without holding it, so that no address or pass lies in the queue. */
export type MailRequest = z.output<typeof mailRequest>;

export const bookingMailJob = defineJob("send-booking-mail", mailRequest);

export const mailKey = ({ kind, about }: MailRequest) => (about ? `${kind}:${about}` : kind);

/** Each mail is queued once, however often it is asked for. */
export async function queueMail(store: Store, request: MailRequest): Promise<void> {
  const isFirst = await recordEvent(
    store,
    request.bookingId,
    "mail_queued",
    { mail: request.kind },
    mailKey(request),
  );
  if (isFirst) await enqueue(store.db, bookingMailJob, request);
}

export type DriverMailKind = (typeof driverMailKinds)[number];
export type OwnerMailKind = (typeof ownerMailKinds)[number];
export type MonthlyMailKind = (typeof monthlyMailKinds)[number];

export function isMonthlyMail(kind: MailRequest["kind"]): kind is MonthlyMailKind {
  return monthlyMailKinds.some((monthlyKind) => monthlyKind === kind);
}

export type OverstayMailKind = (typeof overstayMailKinds)[number];

export function isOverstayMail(kind: MailRequest["kind"]): kind is OverstayMailKind {
  return overstayMailKinds.some((overstayKind) => overstayKind === kind);
}

export function isForOwner(kind: MailRequest["kind"]): kind is OwnerMailKind {
  return ownerMailKinds.some((ownerKind) => ownerKind === kind);
}
