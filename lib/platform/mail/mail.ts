import type { Language } from "@/lib/core/language";

/** What a mail says, in the order shown. Every string is plain text, already in `language`. */
export interface Mail {
  /** The same each time this mail is composed, such as `confirmation:k7m2p9`, so that a retry is not a second mail. */
  id: string;
  to: string;
  language: Language;
  subject: string;
  heading: string;
  paragraphs: string[];
  /** Something to type over, such as a sign-in code. It is shown large. */
  code?: string;
  facts?: { label: string; value: string }[];
  button?: MailLink;
  links?: MailLink[];
  /** Small print. */
  notes?: string[];
  attachments?: { filename: string; contentType: string; content: string | Buffer }[];
}

export interface MailLink {
  label: string;
  url: string;
}
