import { eq } from "drizzle-orm";
import { z } from "zod";
import { today } from "@/lib/core/brussels-time";
import type { Platform } from "@/lib/platform/context";
import { searchLimits } from "@/lib/search/search-input";
import { askPartner } from "./ask-partner";
import { withSession } from "./call-partner";
import { findPartner } from "./manage-partners";
import { mappingOf } from "./mapping";
import type { PartnerAnswer } from "./read-spots";
import { searchValues } from "./search-partners";
import { type Partner, partners } from "./tables";

export const testPlace = { name: "Brussels", kind: "town", latitude: 50.847, longitude: 4.352 } as const;

const widgetSchema = z.object({
  _meta: z.object({ ui: z.object({ csp: z.object({ resourceDomains: z.array(z.url()).max(3) }) }) }),
});

/** Runs a test search, by the first call that the mapping has. From another Oprit it also learns its photo host. */
export async function checkPartner(context: Platform, name: string): Promise<PartnerAnswer> {
  const partner = await findPartner(context, name);
  const question = (["search", "keywords"] as const).find((name) => mappingOf(partner)[name]) ?? "lookup";
  const day = today(context.clock.now());
  const stay = { from: day, to: day, start_time: null, end_time: null };
  const values = {
    ...searchValues({ ...stay, place: testPlace, radius_km: searchLimits.defaultRadiusKm, language: "en" }),
    keywords: testPlace.name,
    id: "1",
    id_as_number: 1,
  };
  const answer = await askPartner(context, partner, question, values);
  if (!partner.mapping) await learnPhotoHosts(context, partner);
  return answer;
}

/** An Oprit names its photo origin, which may be a CDN, in its widget's policy. Only the operator's command asks. */
async function learnPhotoHosts(context: Platform, partner: Partner): Promise<void> {
  const { resources } = await withSession(context, partner, (client) => client.listResources());
  const origins = widgetSchema.safeParse(resources[0]).data?._meta.ui.csp.resourceDomains ?? [];
  const photoHosts = origins.map((origin) => new URL(origin).host);
  await context.db.update(partners).set({ photoHosts }).where(eq(partners.id, partner.id));
}
