import type { Seller } from "@/lib/core/company";

/** A document on its way from one Belgian business to another. */
export interface Envelope {
  sender: Seller;
  /** An enterprise number. */
  recipient: string;
  kind: "invoice" | "credit_note";
  /** Unique among its sender's documents. */
  number: string;
}

export interface Refusal {
  refused: "unknown_recipient" | "unverified_sender" | "refused";
  /** In the provider's words. */
  said?: string;
}

/** The provider's name for what it sent. */
export type Outcome = { sentAs: string } | Refusal;

/** A provider that puts documents on the Peppol network. Each method throws whenever trying again later may help. */
export interface AccessPoint {
  /** Shown to people. */
  name: string;
  /** What became of an earlier `send`, if it went out. */
  findSent(envelope: Envelope): Promise<Outcome | undefined>;
  /** Each call sends anew. When it throws, the document may have gone, unless the error is a `NotSent`. */
  send(envelope: Envelope, ubl: string): Promise<Outcome>;
  /** The page on which a seller proves that she may act for her business. */
  verificationUrl(sender: Seller): Promise<string>;
  /** Reads only. A number that the provider does not know yet is not verified. */
  isVerified(enterpriseNumber: string): Promise<boolean>;
}

/** A passing failure after which the document has certainly not left. */
export class NotSent extends Error {}
