import { AppError } from "@/lib/core/app-error";
import { recordFiling } from "./finance/dac7-report";
import { resendDocument } from "./finance/documents";
import { retryFailedJob } from "./finance/failed-jobs";
import { closePeriod } from "./finance/periods/close-period";
import {
  dismissAlert,
  markRefundPaid,
  retryFailedRefund,
  retryFailedTransfer,
  settleDifference,
} from "./finance/resolve-problems";
import { cancelPatternDays } from "./support/cancel-days";
import { writeToThread } from "./support/case-thread";
import { closeCase } from "./support/cases";
import { decideOverstay } from "./support/decide-overstay";
import { endMonthlyStay } from "./support/end-monthly";
import { eraseDriver } from "./support/erase-driver";
import { confirmListing } from "./support/listing-checks";
import { cancelForDriver, refundDriver } from "./support/refund-driver";
import { correctEmail, resendPass } from "./support/resend-pass";
import { hideReview, showReview } from "./support/reviews";
import { reinstateListing, suspendListing } from "./support/suspend-listing";

/** Everything that staff can change. */
export const staffActions = [
  resendPass,
  correctEmail,
  closeCase,
  writeToThread,
  decideOverstay,
  refundDriver,
  cancelForDriver,
  cancelPatternDays,
  endMonthlyStay,
  confirmListing,
  suspendListing,
  reinstateListing,
  hideReview,
  showReview,
  eraseDriver,
  retryFailedRefund,
  markRefundPaid,
  retryFailedTransfer,
  retryFailedJob,
  resendDocument,
  dismissAlert,
  settleDifference,
  closePeriod,
  recordFiling,
];

export type ActionName = (typeof staffActions)[number]["name"];

export function staffActionNamed(name: unknown): (typeof staffActions)[number] {
  const action = staffActions.find((each) => each.name === name);
  if (!action) throw new AppError("not_found", "general");
  return action;
}
