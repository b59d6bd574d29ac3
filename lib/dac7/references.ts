import { randomId } from "@/lib/platform/ids-and-secrets";

interface Origin {
  year: number;
  sender: string | undefined;
  sequence: number;
}

/** The OECD prescribes the start: sending country, year, receiving country. The rest need only be unique. */
export const newMessageId = ({ year, sender = "", sequence }: Origin) =>
  `BE${year}BE${sender}-${sequence}-${randomId(10)}`;

export const sequenceOf = (messageId: string) => Number(messageId.split("-")[1]);

/** It names its owner, which is how a file alone says whom it reports. */
export const newDocId = (messageId: string, ownerId: string) => `${messageId}-${ownerId}`;

export const ownerIdOf = (messageId: string, docId: string) => docId.slice(messageId.length + 1);
