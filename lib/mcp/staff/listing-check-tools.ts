import { z } from "zod";
import { listingFilePath } from "@/lib/core/links";
import { reportReasons } from "@/lib/listings/checks/report-reasons";
import { keyWithholder } from "@/lib/listings/key-withholder";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { countListingsToCheck, listListingsToCheck } from "@/lib/staff/support/listing-checks";
import type { ListingFile } from "@/lib/staff/support/view-listing";
import {
  consoleUrl,
  defineStaffTool,
  euros,
  moment,
  type Quote,
  quoted,
  quoting,
  type StaffToolContext,
} from "./staff-tool";

const reasonsSchema = z
  .array(z.enum(["report", "shared_address", "first_listing"]))
  .describe(
    "Why staff should look: it was reported, another owner had its address, or it is its owner's first.",
  );

export const addListListingChecks = defineStaffTool({
  name: "list_listing_checks",
  title: "List the listings to check",
  description:
    "The listings that wait for staff, reported ones first, at most 100. Read one with get_listing, then propose draft_listing_confirmation or draft_suspension. Either closes all that waits for it.",
  input: z.object({}),
  output: z.object({
    count: z.number(),
    listings: z.array(
      z.object({
        spot_id: z.string(),
        name: quoted,
        to_check: reasonsSchema,
        since: moment(),
        console_url: z.string(),
      }),
    ),
  }),
  async run(context) {
    const listings = await listListingsToCheck(context, context);
    const withhold = await keyWithholder(
      context.db,
      listings.map(({ id }) => id),
    );
    return {
      count: await countListingsToCheck(context, context),
      listings: listings.map(({ id, name, reasons, since }) => ({
        spot_id: id,
        name: quoting((text) => withhold(id, text))("owner", name),
        to_check: reasons,
        since,
        console_url: consoleUrl(context, listingFilePath(id)),
      })),
    };
  },
});

/** What `get_listing` adds for judging a listing. House numbers, and who reported, stay in the console. */
export const judgingShape = {
  to_check: reasonsSchema,
  owner_name: quoted,
  owner_has_phone: z.boolean(),
  owner_since: moment(),
  owner_listings: z.number(),
  description: quoted,
  day_price: euros(),
  photo_urls: z.array(z.string()),
  reports: z.array(
    z.object({
      reason: z.enum(reportReasons),
      message: quoted,
      at: moment(),
      outcome: z.string().nullable().describe("Null while it is open."),
    }),
  ),
  same_address: z
    .array(
      z.object({
        spot_id: z.string(),
        status: z.string(),
        address: quoted,
        is_same_owner: z.boolean(),
        since: moment(),
      }),
    )
    .describe("Other listings with this postcode, street and number, however they are spelled."),
};

export function judgingOf({ settings }: StaffToolContext, file: ListingFile, quote: Quote) {
  const { owner, offer } = file;
  return {
    to_check: file.toCheck,
    owner_name: quote("owner", owner.name),
    owner_has_phone: owner.phone !== null,
    owner_since: owner.since,
    owner_listings: owner.listingCount,
    description: quote("owner", offer.description),
    day_price: offer.dayPrice,
    photo_urls: offer.photoKeys.map((key) => photoUrl(settings, key, 1280)),
    reports: file.reports.map(({ reason, message, openedAt, outcome }) => ({
      reason,
      message: quote("visitor", message),
      at: openedAt,
      outcome,
    })),
    same_address: file.sameAddress.map(({ id, status, street, postcode, city, isSameOwner, createdAt }) => ({
      spot_id: id,
      status,
      address: quote("owner", `${street}, ${postcode} ${city}`),
      is_same_owner: isSameOwner,
      since: createdAt,
    })),
  };
}
