import type { Metadata } from "next";
import { useLocale, useTranslations } from "next-intl";
import { getTranslations } from "next-intl/server";
import { PlaceDirectory } from "@/components/search/place-links";
import { Page, PageHeading } from "@/components/ui/page";
import { guidedPlaces } from "@/lib/search/get-place-guide";
import { pageMetadata } from "@/lib/web/page-metadata";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations();
  return pageMetadata({
    path: "/parking",
    title: t("placePage.directory"),
    description: t("site.description"),
  });
}

export default function PlacesPage() {
  const t = useTranslations();
  const language = useLocale();
  const places = guidedPlaces().toSorted((a, b) =>
    a.names[language].localeCompare(b.names[language], language),
  );
  return (
    <Page className="space-y-10">
      <PageHeading title={t("placePage.directory")} description={t("site.description")} />
      {(["town", "station"] as const).map((kind) => (
        <PlaceDirectory
          key={kind}
          title={t(`placePage.kinds.${kind}`)}
          places={places.filter((place) => place.kind === kind)}
        />
      ))}
    </Page>
  );
}
