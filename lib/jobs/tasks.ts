import { erasePastDrivers } from "@/lib/accounts/erase-person";
import { eraseOldTaxProfiles } from "@/lib/accounts/tax-records";
import { eraseLapsedAccess } from "@/lib/auth/assistants/tokens";
import { mailSignIn, signInMailJob } from "@/lib/auth/request-sign-in";
import { eraseLapsedSessions } from "@/lib/auth/sessions";
import { eraseAbandonedHolds } from "@/lib/bookings/checkout/holds";
import { sweepPayments } from "@/lib/bookings/checkout/settle-payment";
import { bookingLinksJob, mailBookingLinks } from "@/lib/bookings/mail/find-my-bookings";
import { bookingMailJob } from "@/lib/bookings/mail/queue-mail";
import { sendBookingMail } from "@/lib/bookings/mail/send-booking-mail";
import { sendReminders } from "@/lib/bookings/mail/send-reminders";
import { reconcile } from "@/lib/bookings/money/reconcile";
import { sendRefund, sweepRefunds } from "@/lib/bookings/money/send-refund";
import { forgetMethod, forgetMethodJob } from "@/lib/bookings/monthly/forget-method";
import { sweepRenewals } from "@/lib/bookings/monthly/sweep-renewals";
import { sweepOverstays } from "@/lib/bookings/overstay/sweep-overstays";
import { filedJob, mailStatement, queueFiledStatements, statementJob } from "@/lib/dac7/mail-statement";
import { eraseOldReports } from "@/lib/dac7/stored-messages";
import { sweepJanuary } from "@/lib/dac7/sweep-january";
import { invoiceBooking } from "@/lib/invoices/invoice-booking";
import { invoiceCommission } from "@/lib/invoices/invoice-commission";
import { eraseOldDocuments } from "@/lib/invoices/issue-document";
import { documentMailJob, peppolJob, releaseMail, releaseMailJob } from "@/lib/invoices/sending/deliveries";
import { mailDocuments, mailVerification, verificationMailJob } from "@/lib/invoices/sending/mail-documents";
import {
  retryRefusedDeliveries,
  sendByPeppol,
  sweepLateDeliveries,
} from "@/lib/invoices/sending/send-by-peppol";
import { erasePastOccupancy } from "@/lib/listings/availability/occupancy";
import { compareAddresses } from "@/lib/listings/checks/compare-addresses";
import { mailReporter, reportMailJob, sweepReports } from "@/lib/listings/checks/report-listing";
import { publishDrawings } from "@/lib/listings/photos/serve-photos";
import { deletePhotos, deletePhotosJob } from "@/lib/listings/photos/store-photo";
import { mailCalendarFailure, mailClashes } from "@/lib/owners/linked-calendars/calendar-mails";
import { clashMailJob, eraseOldClashes } from "@/lib/owners/linked-calendars/clashes";
import { sweepHolidays } from "@/lib/owners/linked-calendars/public-holidays";
import {
  failureMailJob,
  sweepCalendars,
  syncCalendar,
  syncCalendarJob,
} from "@/lib/owners/linked-calendars/sync-calendar";
import { eraseRemovedPhotos } from "@/lib/owners/listing/change-photos";
import { eraseOldUploads } from "@/lib/owners/spreadsheet/upload-listings";
import {
  mailTaxRequest,
  mailTurnover,
  sweepTaxDetails,
  taxRequestJob,
  turnoverMailJob,
} from "@/lib/owners/tax/tax-mails";
import { sweepBalance } from "@/lib/payments/balance/sweep-balance";
import { invoiceJob } from "@/lib/payments/ledger";
import { refundJob } from "@/lib/payments/owe-refund";
import { payOwner, payOwnerJob, reminderMailJob } from "@/lib/payouts/pay-owner";
import { mailPayout, mailReminder } from "@/lib/payouts/payout-mails";
import { reconcileTransfers } from "@/lib/payouts/reconcile-transfers";
import { payoutMailJob, sendTransfer, transferJob } from "@/lib/payouts/send-transfer";
import { sweepPayouts } from "@/lib/payouts/sweep-payouts";
import { updatePlaceIndex, updatePlaceIndexJob } from "@/lib/places/update-place-index";
import { alertMailJob } from "@/lib/platform/alerts";
import { eraseOldCalls } from "@/lib/platform/call-log";
import { releaseAbandonedJobs } from "@/lib/platform/queue";
import { eraseRateCounts } from "@/lib/platform/rate-limit";
import { checkSpotIndex, updateSpotIndex, updateSpotIndexJob } from "@/lib/search/update-spot-index";
import { eraseOldDrafts } from "@/lib/staff/drafts/draft";
import { sumChanges } from "@/lib/staff/finance/sum-changes";
import { mailAlert } from "@/lib/staff/mail-alert";
import { mailPasskeyChange, passkeyMailJob } from "@/lib/staff/passkeys/passkey-mail";
import { mailQueueNews } from "@/lib/staff/support/listing-checks";
import { listingMailJob, mailListingStatus } from "@/lib/staff/support/suspend-listing";
import type { Lane } from "./worker";
import { onJob, onSchedule } from "./worker";

const mail: Lane<"mailer"> = {
  workers: 4,
  tasks: [
    onJob(bookingMailJob, sendBookingMail),
    onJob(bookingLinksJob, mailBookingLinks),
    onJob(alertMailJob, mailAlert),
    onJob(listingMailJob, mailListingStatus),
    onJob(reportMailJob, mailReporter),
    onSchedule("mail-listing-checks", "5 * * * *", mailQueueNews),
    onJob(signInMailJob, mailSignIn),
    onJob(passkeyMailJob, mailPasskeyChange),
    onJob(payoutMailJob, mailPayout),
    onJob(reminderMailJob, mailReminder),
    onJob(taxRequestJob, mailTaxRequest),
    onJob(turnoverMailJob, mailTurnover),
    onJob(documentMailJob, mailDocuments),
    onJob(verificationMailJob, mailVerification),
    onJob(statementJob, mailStatement),
    onSchedule("sweep-dac7", "25 7-16 * * *", sweepJanuary),
    onJob(clashMailJob, mailClashes),
    onJob(failureMailJob, mailCalendarFailure),
  ],
};

const stripe: Lane<"payments"> = {
  workers: 4,
  tasks: [
    onJob(refundJob, sendRefund),
    onSchedule("sweep-payments", "* * * * *", sweepPayments),
    onSchedule("sweep-renewals", "*/5 * * * *", sweepRenewals),
    onJob(forgetMethodJob, forgetMethod),
    onSchedule("sweep-refunds", "10 * * * *", sweepRefunds),
    onSchedule("reconcile", "50 2 * * *", reconcile),
    onSchedule("sweep-payouts", "20 * * * *", sweepPayouts),
    onJob(payOwnerJob, payOwner),
    onJob(transferJob, sendTransfer),
    onSchedule("reconcile-transfers", "55 2 * * *", reconcileTransfers),
    onSchedule("sweep-balance", "*/10 * * * *", sweepBalance),
  ],
};

const accessPoint: Lane<"peppol"> = { workers: 2, tasks: [onJob(peppolJob, sendByPeppol)] };

const searchEngine: Lane<"meili"> = {
  workers: 2,
  tasks: [
    onJob(updatePlaceIndexJob, updatePlaceIndex),
    onSchedule("check-place-index", "* * * * *", updatePlaceIndex),
    onJob(updateSpotIndexJob, updateSpotIndex),
    onSchedule("check-spot-index", "* * * * *", checkSpotIndex),
  ],
};

const photoStore: Lane<"photos"> = {
  workers: 1,
  tasks: [
    onJob(deletePhotosJob, deletePhotos),
    onSchedule("publish-drawings", "*/5 * * * *", publishDrawings),
  ],
};

const ownersCalendars: Lane<never> = {
  workers: 4,
  tasks: [onSchedule("sweep-calendars", "*/5 * * * *", sweepCalendars), onJob(syncCalendarJob, syncCalendar)],
};

const database: Lane<never> = {
  workers: 2,
  tasks: [
    onSchedule("forget-lapsed-sessions", "30 3 * * *", eraseLapsedSessions),
    onSchedule("forget-lapsed-access", "32 3 * * *", eraseLapsedAccess),
    onSchedule("forget-old-drafts", "34 3 * * *", eraseOldDrafts),
    onJob(invoiceJob, invoiceBooking),
    onSchedule("invoice-commission", "15 2 * * *", invoiceCommission),
    onJob(releaseMailJob, releaseMail),
    onSchedule("sweep-late-deliveries", "25 * * * *", sweepLateDeliveries),
    onSchedule("retry-refused-deliveries", "15 4 * * *", retryRefusedDeliveries),
    onSchedule("forget-old-documents", "50 3 * * *", eraseOldDocuments),
    onSchedule("sweep-tax-details", "25 8 * * *", sweepTaxDetails),
    onSchedule("forget-old-tax-profiles", "52 3 * * *", eraseOldTaxProfiles),
    onJob(filedJob, queueFiledStatements),
    onSchedule("forget-old-reports", "52 3 * * *", eraseOldReports),
    onSchedule("sum-changes", "* * * * *", sumChanges),
    onSchedule("sweep-overstays", "* * * * *", sweepOverstays),
    onSchedule("send-reminders", "*/5 * * * *", sendReminders),
    onSchedule("forget-abandoned-holds", "30 3 * * *", eraseAbandonedHolds),
    onSchedule("forget-past-guests", "40 3 * * *", erasePastDrivers),
    onSchedule("forget-past-occupancy", "20 3 * * *", erasePastOccupancy),
    onSchedule("forget-old-clashes", "25 3 * * *", eraseOldClashes),
    onSchedule("close-holidays", "15 1 * * *", sweepHolidays),
    onSchedule("release-abandoned-jobs", "*/5 * * * *", releaseAbandonedJobs),
    onSchedule("forget-removed-photos", "35 * * * *", eraseRemovedPhotos),
    onSchedule("forget-old-uploads", "37 * * * *", eraseOldUploads),
    onSchedule("compare-addresses", "* * * * *", compareAddresses),
    onSchedule("sweep-listing-reports", "42 * * * *", sweepReports),
    onSchedule("forget-old-calls", "45 * * * *", eraseOldCalls),
    onSchedule("forget-rate-counts", "40 * * * *", eraseRateCounts),
  ],
};

/** Everything that runs in the background, by what it waits for: a slow service holds up only its own lane. */
export const lanes: Lane[] = [mail, stripe, accessPoint, searchEngine, photoStore, ownersCalendars, database];

/** A server's database connections: nine for queries, and one on which each lane listens. */
export const serverPoolSize = 9 + lanes.length;

export const tasks = lanes.flatMap((lane) => lane.tasks);
