import { z } from "zod";
import { type Actor, userIdOf } from "@/lib/core/actor";
import { AppError } from "@/lib/core/app-error";
import { languageInput, optional, parseInput, type RawInput, text } from "@/lib/core/input";
import { fallbackLanguage } from "@/lib/core/language";
import type { Platform } from "@/lib/platform/context";
import { limitRate } from "@/lib/platform/rate-limit";
import { keywordsInput, searchErrors } from "@/lib/search/search-input";
import { askPartner, searchesPerVisitor } from "./ask-partner";
import { maxLinkLength, pastedLinks, readLink } from "./links";
import { listPartners } from "./manage-partners";
import { mappingOf } from "./mapping";
import { type ShownSpot, shownSpot } from "./photos";
import type { PartnerSpot } from "./read-spots";
import type { Partner } from "./tables";

const maxHits = 8;
const looseNames = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

const linkInput = z.object({
  /** What she typed or pasted. */
  q: text(maxLinkLength).min(1),
  /** The listing's name, where she picked it from a search and its link holds none. */
  name: optional(text(200)),
  language: optional(languageInput),
});
const searchInput = linkInput.extend({ partner: optional(z.string()) });

type Asker = { visitor: string; signal?: AbortSignal };
export type LinkInput = RawInput<typeof linkInput> & Asker;

export interface ImportSource {
  name: string;
  /** Otherwise it only takes a link. */
  takesKeywords: boolean;
}

export interface FoundListings {
  partner: string;
  /** She gave a link, so the one spot is the listing that she means. */
  isExact: boolean;
  spots: ShownSpot[];
  /** The list is full. A partner sends one page and no total, so how many more match is unknown. */
  mayHaveMore?: true;
  didYouMean: string[];
}

export async function listImportSources(context: Pick<Platform, "db">): Promise<ImportSource[]> {
  const partners = await importingPartners(context);
  return partners.map((partner) => ({
    name: partner.name,
    takesKeywords: Boolean(mappingOf(partner).keywords),
  }));
}

/** Looks for an owner's listing: at whichever partner a link belongs to, or by its words at one partner. */
export async function findPartnerListings(
  context: Platform,
  { actor, ...input }: { actor: Actor } & RawInput<typeof searchInput> & Asker,
): Promise<FoundListings> {
  userIdOf(actor);
  const { q, partner: named, language = fallbackLanguage } = parseInput(searchInput, input);
  const partners = await importingPartners(context);
  const partner = partners.find((one) => mappingOf(one).keywords && (!named || one.name === named));
  if (!partner || pastedLinks(q).length > 0) {
    const { partner, spot } = await findListingByLink(context, { ...input, actor });
    return {
      partner: partner.name,
      isExact: true,
      spots: [shownSpot(context, partner, spot)],
      didYouMean: [],
    };
  }

  const { keywords } = parseInput(z.object({ keywords: keywordsInput }), { keywords: q }, searchErrors);
  await limitRate(context, searchesPerVisitor, input.visitor);
  const { signal } = input;
  const { spots, didYouMean } = await askPartner(
    context,
    partner,
    "keywords",
    { keywords, language },
    { signal },
  );
  // Names are much alike, so the one that she typed in full must not fall off the end.
  const differs = ({ name }: PartnerSpot) => Math.abs(looseNames.compare(name, q));
  const hits = spots
    .toSorted((one, other) => differs(one) - differs(other))
    .slice(0, maxHits)
    .map((spot) => shownSpot(context, partner, spot));
  return {
    partner: partner.name,
    isExact: false,
    spots: hits,
    ...(hits.length === maxHits && { mayHaveMore: true }),
    didYouMean,
  };
}

/** The link itself is never opened: only its language, name and id go to the partner's own server. */
export async function findListingByLink(
  context: Platform,
  { actor, ...input }: { actor: Actor } & LinkInput,
): Promise<{ partner: Partner; spot: PartnerSpot }> {
  userIdOf(actor);
  const { q, name, language = fallbackLanguage } = parseInput(linkInput, input);
  const partners = await importingPartners(context);
  for (const partner of partners) {
    const { links, lookup } = mappingOf(partner);
    const link = pastedLinks(q)
      .map((url) => readLink(links, url))
      .find(Boolean);
    const keywords = name ?? link?.name;
    if (!link || !(lookup || keywords)) continue;

    await limitRate(context, searchesPerVisitor, input.visitor);
    const { id } = link;
    const values = { id, id_as_number: Number(id), keywords, language: link.language ?? language };
    const { signal } = input;
    const { spots } = await askPartner(context, partner, lookup ? "lookup" : "keywords", values, { signal });
    const spot = spots.find((hit) => hit.id === id);
    if (!spot)
      throw new AppError("not_found", "partner_listing", { field: "q", params: { partner: partner.name } });
    return { partner, spot };
  }
  const params = { count: partners.length, partners: partners.map((partner) => partner.name).join(", ") };
  throw new AppError("invalid_input", "partner_link", { field: "q", params });
}

async function importingPartners(context: Pick<Platform, "db">): Promise<Partner[]> {
  return (await listPartners(context)).filter(
    (partner) => mappingOf(partner).keywords ?? mappingOf(partner).lookup,
  );
}
