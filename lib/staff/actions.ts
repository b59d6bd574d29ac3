import { AppError } from "@/lib/core/app-error";
import { dismissAlert } from "./finance/dismiss-alert";
import { retryFailedJob } from "./finance/retry-failed-job";
import { retryFailedRefund } from "./finance/retry-failed-refund";
import { retryFailedTransfer } from "./finance/retry-failed-transfer";
import { settleDifference } from "./finance/settle-difference";
import { cancelForDriver } from "./support/cancel-for-driver";
import { closeCase } from "./support/close-case";
import { correctEmail } from "./support/correct-email";
import { eraseDriver } from "./support/erase-driver";
import { hideReview, showReview } from "./support/moderate-review";
import { refundDriver } from "./support/refund-driver";
import { reinstateListing } from "./support/reinstate-listing";
import { resendPass } from "./support/resend-pass";
import { suspendListing } from "./support/suspend-listing";

/** Everything that staff can change. */
export const staffActions = [
  resendPass,
  correctEmail,
  closeCase,
  refundDriver,
  cancelForDriver,
  suspendListing,
  reinstateListing,
  hideReview,
  showReview,
  eraseDriver,
  retryFailedRefund,
  retryFailedTransfer,
  retryFailedJob,
  dismissAlert,
  settleDifference,
];

export type ActionName = (typeof staffActions)[number]["name"];

export function staffActionNamed(name: unknown): (typeof staffActions)[number] {
  const action = staffActions.find((each) => each.name === name);
  if (!action) throw new AppError("not_found", "general");
  return action;
}
