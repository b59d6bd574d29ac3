import { ArrowRight, MapPinned } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { redirect } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { cache } from "react";
import { HowItWorks } from "@/components/search/how-it-works";
import { PlaceDirectory } from "@/components/search/place-links";
import { SearchForm } from "@/components/search/search-form";
import { RememberedVehicle } from "@/components/search/vehicle-choice";
import { ZoneWarning } from "@/components/spot/spot-facts";
import { SpotList } from "@/components/spot/spot-list";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { JsonLd } from "@/components/ui/json-ld";
import { Container, PageHeading, Section } from "@/components/ui/page";
import { today } from "@/lib/core/brussels-time";
import { pagePath, placePath, searchPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { wholeDays } from "@/lib/core/stay";
import { vehicleQuery } from "@/lib/core/vehicle-query";
import { publicContext } from "@/lib/public-context";
import type { PlaceGuide } from "@/lib/search/get-place-guide";
import { getPlaceGuide } from "@/lib/search/get-place-guide";
import { searchLimits } from "@/lib/search/search-input";
import { ClientTexts } from "@/lib/web/client-texts";
import { pageMetadata, spotListData } from "@/lib/web/page-metadata";
import { readRememberedVehicle } from "@/lib/web/remembered-vehicle";
import { setVehicle } from "../../search/actions";

type PlacePageProps = { params: Promise<{ slug: string }> };

const loadGuide = cache(async (slug: string) => {
  const [language, t] = await Promise.all([getLocale(), getTranslations("placePage")]);
  const guide = await getPlaceGuide(publicContext(), { slug, language });
  // A place without a page of its own can still be searched.
  if (!guide) redirect(searchPath(language, decodeURIComponent(slug).replaceAll("-", " ")));
  const { place, figures } = guide;
  const name = place.names[language];
  const description = figures ? t("lead", { price: formatMoney(figures.lowest, language) }) : t("none.lead");
  return { ...guide, name, description, title: t(`title.${place.kind}`, { name }) };
});

export async function generateMetadata({ params }: PlacePageProps): Promise<Metadata> {
  const { place, title, description, spots } = await loadGuide((await params).slug);
  const path = placePath(undefined, place);
  return {
    ...(await pageMetadata({ path, title, description, imageUrl: spots[0]?.photos[0]?.large_url })),
    ...(spots.length === 0 && { robots: { index: false } }),
  };
}

export default async function PlacePage({ params }: PlacePageProps) {
  const [language, t] = await Promise.all([getLocale(), getTranslations()]);
  const guide = await loadGuide((await params).slug);
  const { name, title, spots, figures } = guide;
  const now = publicContext().clock.now();
  const remembered = await readRememberedVehicle();
  const options = vehicleQuery(remembered);
  const searchHere = searchPath(language, name, undefined, options);

  return (
    <>
      <div className="bg-linear-to-b from-accent-soft to-canvas">
        <Container className="space-y-6 pt-8 sm:space-y-8 sm:pt-12">
          <PageHeading title={title} description={guide.description} />
          {figures && <PlaceFigures {...figures} />}
          <ClientTexts namespaces={["searchForm"]}>
            <SearchForm destination={name} stay={wholeDays(today(now))} now={now} options={options} />
          </ClientTexts>
          <RememberedVehicle
            memory={{ remembered, action: setVehicle }}
            page={placePath(language, guide.place)}
          />
        </Container>
      </div>
      <Container className="space-y-12 py-10 md:space-y-16 md:py-14">
        {spots.length > 0 ? (
          <Section title={t("placePage.nearest")} className="grid grid-cols-1 gap-y-2">
            <JsonLd data={spotListData(title, spots)} />
            <SpotList spots={spots} vehicle={remembered} heading="h3" />
            <ButtonLink href={searchHere} prefetch={false} className="justify-self-center">
              {t("placePage.freeToday")}
              <ArrowRight />
            </ButtonLink>
          </Section>
        ) : (
          <EmptyState
            icon={MapPinned}
            title={t("placePage.none.title")}
            description={t("placePage.none.description")}
          >
            <ButtonLink href={searchHere} prefetch={false}>
              {t("placePage.none.search")}
            </ButtonLink>
            <ButtonLink href={pagePath(language, "/owner")} prefetch={false} variant="secondary">
              {t("navigation.rentOut")}
            </ButtonLink>
          </EmptyState>
        )}
        {guide.hasLowEmissionZone && <ZoneWarning about="place" />}
        <PlaceDirectory title={t("placePage.nearby")} places={guide.nearby}>
          <Link href={pagePath(language, "/parking")} prefetch={false} className="link text-sm">
            {t("placePage.all")}
          </Link>
        </PlaceDirectory>
        <HowItWorks />
      </Container>
    </>
  );
}

function PlaceFigures({ count, hasMore, lowest, usual }: NonNullable<PlaceGuide["figures"]>) {
  const t = useTranslations("placePage.figures");
  const language = useLocale();
  const figures = [
    [t("spots", { count, radius: searchLimits.defaultRadiusKm }), `${count}${hasMore ? "+" : ""}`],
    [t("lowest"), formatMoney(lowest, language)],
    [t("usual"), formatMoney(usual, language)],
  ];
  return (
    <dl className="grid max-w-2xl grid-cols-3 divide-x divide-line">
      {figures.map(([label, value]) => (
        <div key={label} className="flex flex-col-reverse justify-end px-3 first:pl-0 sm:px-8">
          <dt className="text-sm text-muted">{label}</dt>
          <dd className="text-xl font-extrabold tracking-tight sm:text-3xl">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
