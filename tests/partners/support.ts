import { onTestFinished } from "vitest";
import { askPartner } from "@/lib/partners/ask-partner";
import { addPartner } from "@/lib/partners/manage-partners";
import { partners } from "@/lib/partners/tables";
import { startPartnerSite } from "../support/partner-site";

/** A test site, added as a partner for the running test. */
export async function addSite(context, { name = "Boxen", legacy = false, ...options } = {}) {
  const site = await startPartnerSite(options);
  const partner = await addPartner(context, { name, url: site.url, mapping: site.mapping, legacy });
  onTestFinished(async () => {
    site.close();
    await context.db.delete(partners);
  });
  const ask = (patience, from = context) =>
    askPartner(from, partner, "keywords", { keywords: "kouter" }, patience);
  return { site, partner, ask };
}

export const unavailable = { code: "service_unavailable", reason: "partner" };
export const never = () => new Promise(() => {});
