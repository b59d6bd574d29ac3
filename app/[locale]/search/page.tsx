import { CalendarX, TrafficCone } from "lucide-react";
import type { Metadata } from "next";
import { headers } from "next/headers";
import { getLocale, getTranslations } from "next-intl/server";
import { PartnerResults } from "@/components/partners/partner-results";
import { PlaceLinks, PopularPlaces } from "@/components/search/place-links";
import { FilterForm } from "@/components/search/results/filters";
import { SearchResults } from "@/components/search/results/search-results";
import { errorsByField, SearchForm } from "@/components/search/search-form";
import { StartNow } from "@/components/search/start-now";
import { VehicleChoice } from "@/components/search/vehicle-choice";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Container } from "@/components/ui/page";
import { type CarriedSearch, searchPath } from "@/lib/core/links";
import { anyVehicle, nextSearch } from "@/lib/core/vehicle-query";
import { searchPartners } from "@/lib/partners/search-partners";
import { publicContext } from "@/lib/public-context";
import { carriedSearch } from "@/lib/search/search-input";
import { readBrowserId } from "@/lib/web/checkout-cookies";
import { clientAddress } from "@/lib/web/client-address";
import { ClientTexts } from "@/lib/web/client-texts";
import { keepPageWhileSame } from "@/lib/web/keep-page";
import { pageMetadata } from "@/lib/web/page-metadata";
import type { SearchParams } from "@/lib/web/page-query";
import { monthlyInsteadOf, readQuery, restOfStay, shownStay, stayNoteOf } from "@/lib/web/page-query";
import { readRememberedVehicle } from "@/lib/web/remembered-vehicle";
import { setVehicle } from "./actions";
import { readResults } from "./read-results";

export async function generateMetadata({ searchParams }: { searchParams: SearchParams }): Promise<Metadata> {
  const [t, { destination }] = await Promise.all([getTranslations(), readQuery(searchParams)]);
  const title = destination ? t("results.title", { destination }) : t("navigation.findParking");
  const { openGraph } = await pageMetadata({ path: "/search", title, description: t("site.description") });
  // Searches are endless and short-lived: the pages of places are the ones to index. A shared one keeps its query.
  return { title, openGraph: { ...openGraph, url: null }, robots: { index: false, follow: true } };
}

export default async function SearchPage({ searchParams }: { searchParams: SearchParams }) {
  const context = publicContext();
  const [language, t, query] = await Promise.all([getLocale(), getTranslations(), readQuery(searchParams)]);
  const { destination, cursor } = query;
  const now = context.clock.now();
  const stay = shownStay(query, now);
  const options: CarriedSearch = {
    ...carriedSearch({ ...query, destination: undefined }),
    ...(query.vehicle === anyVehicle.vehicle && anyVehicle),
  };
  const [note, rest] = [stayNoteOf(query, now), restOfStay(query, now)];
  const input = { query, language, browserId: await readBrowserId() };
  const data = await readResults(input);
  const { result, error, hold, partDaySpots, asksPartners } = data;
  if (result && !asksPartners) keepPageWhileSame({ read: readResults, input, data });
  const errors = errorsByField(error);
  const monthly = error?.field === "to" && monthlyInsteadOf(query, now);
  const partners =
    result && asksPartners ? await searchPartners(context, result, clientAddress(await headers())) : [];
  const vehicleMemory = { remembered: await readRememberedVehicle(), action: setVehicle };
  // An option that was refused has no field in the search form, so it must not come along again.
  const isRefused = errors.other || errors.filter || errors.vehicle;
  const nextOptions = nextSearch(isRefused ? {} : options, vehicleMemory.remembered);

  return (
    <ClientTexts namespaces={["searchForm", "map", "resultsMap"]}>
      <Container className="space-y-3 py-3 sm:pt-4">
        {!result && <h1 className="sr-only">{t("navigation.findParking")}</h1>}
        <SearchForm
          destination={destination}
          stay={stay}
          now={now}
          options={nextOptions}
          errors={errors}
          compact
          submitsOnChange={!errors.destination}
        />
        {result && (
          <SearchResults
            result={result}
            partDaySpots={partDaySpots}
            options={options}
            lookedFor={carriedSearch({ destination: query.looked_for }).destination}
            vehicleMemory={vehicleMemory}
            now={now}
            stayNote={note && t(`results.${note}`)}
            cursor={cursor}
            hold={hold}
            asksPartners={partners.length > 0}
            mapStyleUrl={context.settings.MAP_STYLE_URL}
          >
            {/* A new boundary for each search: React would hold the page back to keep an old one filled. */}
            <PartnerResults key={crypto.randomUUID()} searches={partners} filters={result.filters} />
          </SearchResults>
        )}
        {errors.filter && (
          <div className="flex flex-wrap gap-2">
            <FilterForm
              destination={destination ?? ""}
              stay={stay}
              options={{ ...options, keywords: query.keywords, max_total: query.max_total }}
              radiusKm={Number(options.radius_km) || undefined}
              error={errors.filter}
            />
          </div>
        )}
        {errors.vehicle && (
          <div className="flex flex-wrap gap-2">
            <VehicleChoice
              memory={vehicleMemory}
              page={searchPath(language, destination ?? "", stay, options)}
              invitation={t("myVehicle.title")}
              refused={{ ...errors.vehicle, typed: query }}
            />
          </div>
        )}
        <PlaceLinks
          label={t("results.didYouMean")}
          names={error?.suggestions ?? []}
          hrefOf={(name) => searchPath(language, name, stay, nextOptions)}
        />
        {errors.destination && (
          <div className="pt-4">
            <PopularPlaces stay={stay} now={now} options={nextOptions} />
          </div>
        )}
        {errors.stay && (
          <EmptyState
            icon={CalendarX}
            title={t("results.badStay.title")}
            description={t("results.badStay.description")}
          >
            {rest && <StartNow stay={rest} href={searchPath(language, destination ?? "", rest, options)} />}
            {monthly && (
              <ButtonLink href={searchPath(language, destination ?? "", monthly, options)} prefetch={false}>
                {t("results.byTheMonth")}
              </ButtonLink>
            )}
          </EmptyState>
        )}
        {errors.other && (
          <EmptyState icon={TrafficCone} title={t("results.failed")} description={errors.other}>
            <ButtonLink
              href={searchPath(language, destination ?? "", stay, error?.field ? {} : options)}
              prefetch={false}
            >
              {t("results.searchAgain")}
            </ButtonLink>
          </EmptyState>
        )}
      </Container>
    </ClientTexts>
  );
}
