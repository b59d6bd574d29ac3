import type { DocumentRow } from "../tables";
import { writePdf } from "./pdf";
import { writeUbl } from "./ubl";

export const documentFormats = ["pdf", "ubl"] as const;
export type DocumentFormat = (typeof documentFormats)[number];

export interface DocumentFile {
  filename: string;
  contentType: string;
  content: Buffer;
}

/** A document as people read it, or as Peppol carries it. The same document always gives the same bytes. */
export async function documentFile(document: DocumentRow, format: DocumentFormat): Promise<DocumentFile> {
  // Every issuer has a number 1.
  const name = `${document.number}-${document.issuer}`;
  return format === "pdf"
    ? { filename: `${name}.pdf`, contentType: "application/pdf", content: await writePdf(document) }
    : { filename: `${name}.xml`, contentType: "application/xml", content: Buffer.from(writeUbl(document)) };
}
