import { resendDocument } from "@/lib/staff/finance/documents";
import { retryFailedJob } from "@/lib/staff/finance/failed-jobs";
import {
  dismissAlert,
  markRefundPaid,
  retryFailedRefund,
  retryFailedTransfer,
  settleDifference,
} from "@/lib/staff/finance/resolve-problems";
import { addListDocuments } from "./document-tools";
import { addListDrafts, defineDraftTool } from "./draft-tools";
import { addGetFigures, addListLosingPayments, addListProblems } from "./finance-tools";
import type { StaffServer } from "./serve-staff";
import { addGetVat } from "./vat-tool";

const tools = [
  addGetFigures,
  addGetVat,
  addListProblems,
  addListLosingPayments,
  addListDocuments,
  addListDrafts,
  defineDraftTool(retryFailedRefund, {
    name: "draft_refund_retry",
    title: "Draft retrying a refund",
    description: "Proposes to ask Stripe again for one of the `failed_refunds` of list_problems.",
  }),
  defineDraftTool(markRefundPaid, {
    name: "draft_refund_paid",
    title: "Draft marking a refund as paid",
    description:
      "Proposes to record that one of the `failed_refunds` of list_problems has already been paid by bank transfer. It sends no money.",
  }),
  defineDraftTool(retryFailedTransfer, {
    name: "draft_transfer_retry",
    title: "Draft retrying a transfer",
    description:
      "Proposes to try one of the `failed_transfers` of list_problems again, once its cause is mended.",
  }),
  defineDraftTool(retryFailedJob, {
    name: "draft_job_retry",
    title: "Draft retrying a job",
    description: "Proposes to run one of the `failed_jobs` of list_problems again now.",
  }),
  defineDraftTool(resendDocument, {
    name: "draft_document_resend",
    title: "Draft sending a document again",
    description:
      "Proposes to mail one of list_documents again, and to try Peppol again unless it has gone that way.",
  }),
  defineDraftTool(settleDifference, {
    name: "draft_difference_settlement",
    title: "Draft marking a difference as explained",
    description:
      "Proposes to mark one of the `differences` of list_problems as explained. It posts nothing to the ledger.",
  }),
  defineDraftTool(dismissAlert, {
    name: "draft_alert_dismissal",
    title: "Draft dismissing an alert",
    description:
      "Proposes to take one of the `alerts` of list_problems off the list. For `month_unpaid`, the guest then no longer owes it, so it must have been received outside Oprit or be given up. It posts nothing to the ledger.",
  }),
];

export const financeServer: StaffServer = {
  role: "finance",
  guide:
    "To close a month, read get_figures and work through list_problems, then read get_vat. A person closes it in the console.",
  tools,
};
