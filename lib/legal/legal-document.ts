import { z } from "zod";
import type { Settings } from "@/lib/platform/settings";

export const legalDocumentSchema = z.object({
  title: z.string(),
  sections: z.array(z.object({ heading: z.string(), text: z.string() })),
});

export type LegalDocument = z.output<typeof legalDocumentSchema>;

export const operatorName = (settings: Settings) => settings.OPERATOR_NAME ?? "Oprit";
