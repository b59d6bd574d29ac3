import { z } from "zod";
import { documentsPath } from "@/lib/core/links";
import { withoutPasses } from "@/lib/core/withhold";
import { deliveryStates, documentsInput, listDocuments } from "@/lib/staff/finance/documents";
import { consoleUrl, defineStaffTool, euros, moment, quoting, untrusted } from "./staff-tool";

export const addListDocuments = defineStaffTool({
  name: "list_documents",
  title: "List invoices and their delivery",
  description:
    "Invoices and credit notes, newest first and 50 at a time, with how each reached its buyer. Each seller has her own series, so a number can occur once for each. For a PDF or UBL, send the user to `documents_url`.",
  input: documentsInput,
  output: z.object({
    documents: z.array(
      z.object({
        document_id: z.string(),
        number: z.string(),
        kind: z.string(),
        seller: z.string().describe("An enterprise number."),
        reference: z.string().nullable().describe("The booking. Null for a month's commission."),
        issued_on: z.string(),
        total: euros(),
        vat: euros(),
        state: z
          .enum(deliveryStates)
          .describe("`failed`: Peppol did not take it. `undelivered`: there was no address to mail it to."),
        problem: z.string().nullable(),
        failure: untrusted.nullable(),
        peppol_at: moment().nullable(),
        mailed_at: moment().nullable(),
      }),
    ),
    next_before: z.number().nullable(),
    documents_url: z.string(),
  }),
  async run(context, input) {
    const { documents, nextBefore } = await listDocuments(context, { ...input, actor: context.actor });
    return {
      documents: documents.map((each) => ({
        ...each,
        document_id: each.id,
        seller: each.issuer,
        issued_on: each.issuedOn,
        failure: quoting(withoutPasses)("other_system", each.said),
        peppol_at: each.peppolAt,
        mailed_at: each.mailedAt,
      })),
      next_before: nextBefore ?? null,
      documents_url: consoleUrl(context, documentsPath),
    };
  },
});
