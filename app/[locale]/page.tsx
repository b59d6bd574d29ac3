import { Check } from "lucide-react";
import type { Metadata } from "next";
import Link from "next/link";
import { getLocale, getTranslations } from "next-intl/server";
import { HowItWorks } from "@/components/search/how-it-works";
import { PlaceDirectory, PopularPlaces } from "@/components/search/place-links";
import { SearchForm } from "@/components/search/search-form";
import { RememberedVehicle } from "@/components/search/vehicle-choice";
import { JsonLd } from "@/components/ui/json-ld";
import { Container } from "@/components/ui/page";
import { today } from "@/lib/core/brussels-time";
import { pagePath } from "@/lib/core/links";
import { wholeDays } from "@/lib/core/stay";
import { vehicleQuery } from "@/lib/core/vehicle-query";
import { publicContext } from "@/lib/public-context";
import { guidedPlaces } from "@/lib/search/get-place-guide";
import { ClientTexts } from "@/lib/web/client-texts";
import { keepPageWhileSame, readsNothing } from "@/lib/web/keep-page";
import { pageMetadata, sitePictureUrl } from "@/lib/web/page-metadata";
import { readRememberedVehicle } from "@/lib/web/remembered-vehicle";
import { setVehicle } from "./search/actions";

const promises = ["total", "noAccount", "payment"] as const;
const linkedPlaces = 20;

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("site");
  const title = `Oprit · ${t("tagline")}`;
  return {
    ...(await pageMetadata({ path: "", title, description: t("description") })),
    title: { absolute: title },
  };
}

export default async function HomePage() {
  const [t, places, language, remembered] = await Promise.all([
    getTranslations("home"),
    getTranslations("placePage"),
    getLocale(),
    readRememberedVehicle(),
  ]);
  const options = vehicleQuery(remembered);
  const { clock, settings } = publicContext();
  const now = clock.now();
  keepPageWhileSame(readsNothing);

  return (
    <>
      <JsonLd data={{ "@type": "WebSite", name: "Oprit", url: settings.PUBLIC_URL, inLanguage: language }} />
      <div className="bg-linear-to-b from-accent-soft to-canvas">
        <Container className="grid grid-cols-1 items-center gap-x-12 gap-y-6 pt-8 md:grid-cols-2 md:gap-y-8 md:pt-12">
          <div>
            <h1 className="text-balance text-4xl/[1.08] font-extrabold tracking-tight lg:text-6xl/[1.04]">
              {t("title")}
            </h1>
            <p className="mt-3 max-w-md text-pretty text-muted md:mt-5 md:text-xl">{t("lead")}</p>
          </div>
          <img
            src={sitePictureUrl()}
            alt=""
            className="aspect-3/2 w-full rounded-3xl bg-sunken object-cover max-md:order-last"
          />
          <div className="space-y-5 md:col-span-2">
            <ClientTexts namespaces={["searchForm"]}>
              <SearchForm stay={wholeDays(today(now))} now={now} options={options} />
            </ClientTexts>
            <RememberedVehicle memory={{ remembered, action: setVehicle }} page={pagePath(language, "")} />
            <ul className="flex flex-wrap gap-x-8 gap-y-2 px-2 text-sm font-medium md:justify-center">
              {promises.map((promise) => (
                <li key={promise} className="flex items-center gap-2">
                  <Check className="size-4 shrink-0 text-accent" strokeWidth={3} />
                  {t(`promises.${promise}`)}
                </li>
              ))}
            </ul>
          </div>
        </Container>
      </div>
      <Container className="space-y-12 py-12 md:space-y-16 md:py-16">
        <PopularPlaces now={now} options={options} />
        <HowItWorks />
        <PlaceDirectory title={places("directory")} places={guidedPlaces().slice(0, linkedPlaces)}>
          <Link href={pagePath(language, "/parking")} prefetch={false} className="link text-sm">
            {places("all")}
          </Link>
        </PlaceDirectory>
      </Container>
    </>
  );
}
