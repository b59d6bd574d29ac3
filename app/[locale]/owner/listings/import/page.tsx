import { ChevronLeft } from "lucide-react";
import type { Metadata } from "next";
import { headers } from "next/headers";
import { getLocale, getTranslations } from "next-intl/server";
import { ConfirmListing } from "@/components/partners/confirm-listing";
import { ListingSearch } from "@/components/partners/listing-search";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Container, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { importPath, listingPath, newListingId } from "@/lib/owners/listing/steps";
import { findPartnerListings, listImportSources } from "@/lib/partners/find-listing";
import { clientAddress } from "@/lib/web/client-address";
import { ClientTexts } from "@/lib/web/client-texts";
import { attempt } from "@/lib/web/explain-on-page";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { importAction } from "../actions";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("partnerImport"))("title") };
}

export default async function ImportPage({ searchParams }: { searchParams: SearchParams }) {
  const context = appContext();
  const [t, language, { q, name, partner }] = await Promise.all([
    getTranslations(),
    getLocale(),
    readQuery(searchParams),
  ]);
  const query = { q, name, partner };
  const actor = await requireUser(importPath(undefined, query));
  const visitor = clientAddress(await headers());
  const sources = await listImportSources(context);
  const { answer: found, error } = q
    ? await attempt(findPartnerListings(context, { ...query, language, visitor, actor }), language)
    : {};
  const [listing] = found?.isExact ? found.spots : [];

  return (
    <ClientTexts namespaces={["partnerImport"]}>
      <Container width="narrow" className="space-y-6 py-4 sm:py-8">
        <div>
          <ButtonLink
            href={listingPath(language, newListingId, "address")}
            variant="quiet"
            size="small"
            className="mb-2 -ml-4"
          >
            <ChevronLeft />
            {t("listing.back")}
          </ButtonLink>
          <PageHeading
            title={t("partnerImport.title")}
            description={listing && t("partnerImport.lead", { partner: found?.partner ?? "" })}
          />
        </div>
        {listing && <ConfirmListing spot={listing} action={importAction} />}
        {!listing && sources.length > 0 && (
          <ListingSearch
            key={`${partner} ${q}`}
            sources={sources}
            start={{ q, partner, found, error: error?.detail }}
          />
        )}
        {sources.length === 0 && (
          <Notice>{t("errors.invalid_input.partner_link", { count: 0, partners: "" })}</Notice>
        )}
      </Container>
    </ClientTexts>
  );
}
