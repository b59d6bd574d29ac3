import { eq } from "drizzle-orm";
import { z } from "zod";
import { ownerContact } from "@/lib/auth/contacts";
import { pagePath } from "@/lib/core/links";
import { keyWithholderAt } from "@/lib/listings/key-withholder";
import { spots } from "@/lib/listings/tables";
import type { Store } from "@/lib/platform/context";
import type { Database } from "@/lib/platform/database";
import type { MailContext } from "@/lib/platform/mail/send-mail";
import { sendMail } from "@/lib/platform/mail/send-mail";
import { defineJob, enqueue } from "@/lib/platform/queue";
import { translator } from "@/lib/platform/translator";
import { suspensions } from "./tables";

export const listingMailJob = defineJob("mail-listing-status", z.object({ spotId: z.string() }));

export function queueListingMail(db: Database, spotId: string): Promise<void> {
  return enqueue(db, listingMailJob, { spotId }, { key: `listing-status:${spotId}` });
}

/** Tells the owner that her spot is suspended and why, or that it no longer is. */
export async function mailListingStatus(
  context: Store & MailContext,
  { spotId }: { spotId: string },
): Promise<void> {
  const [row] = await context.db
    .select({ spot: spots, reason: suspensions.reason })
    .from(spots)
    .leftJoin(suspensions, eq(suspensions.spotId, spots.id))
    .where(eq(spots.id, spotId));
  const owner = row && (await ownerContact(context.db, { ownerId: row.spot.ownerId, place: row.spot }));
  if (!owner) return;
  const { spot } = row;
  const withhold = await keyWithholderAt(context.db, spotId);
  const reason = withhold(row.reason);
  const { language } = owner;
  const t = translator(language);
  const news = reason === null ? "reinstated" : "suspended";
  const subject = t(`listingStatusMail.${news}.subject`, { spot: spot.name });
  await sendMail(context, {
    id: `${news}:${spotId}:${spot.updatedAt.getTime()}`,
    to: owner.email,
    language,
    subject,
    heading: subject,
    paragraphs: [t(`listingStatusMail.${news}.body`)],
    facts: reason === null ? [] : [{ label: t("listingStatusMail.reason"), value: reason }],
    button: {
      label: t("navigation.mySpots"),
      url: context.settings.PUBLIC_URL + pagePath(language, "/owner"),
    },
  });
}
