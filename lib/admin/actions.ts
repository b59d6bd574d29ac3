import { Refusal } from "@/lib/core/refusal";
import { dismissAlert } from "./finance/dismiss-alert";
import { retryFailedJob } from "./finance/retry-failed-job";
import { retryFailedRefund } from "./finance/retry-failed-refund";
import { retryFailedTransfer } from "./finance/retry-failed-transfer";
import { settleDifference } from "./finance/settle-difference";
import { cancelForGuest } from "./support/cancel-for-guest";
import { closeCase } from "./support/close-case";
import { correctEmail } from "./support/correct-email";
import { eraseGuest } from "./support/erase-guest";
import { hideReview, showReview } from "./support/moderate-review";
import { refundGuest } from "./support/refund-guest";
import { reinstateListing } from "./support/reinstate-listing";
import { resendPass } from "./support/resend-pass";
import { suspendListing } from "./support/suspend-listing";

/** Everything that staff can change. */
export const staffActions = [
  resendPass,
  correctEmail,
  closeCase,
  refundGuest,
  cancelForGuest,
  suspendListing,
  reinstateListing,
  hideReview,
  showReview,
  eraseGuest,
  retryFailedRefund,
  retryFailedTransfer,
  retryFailedJob,
  dismissAlert,
  settleDifference,
];

export type ActionName = (typeof staffActions)[number]["name"];

export function staffActionNamed(name: unknown): (typeof staffActions)[number] {
  const action = staffActions.find((each) => each.name === name);
  if (!action) throw new Refusal("not_found", "general");
  return action;
}
