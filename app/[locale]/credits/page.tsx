import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { Card } from "@/components/ui/card";
import { Page, PageHeading } from "@/components/ui/page";
import { dataSources } from "@/lib/places/data-sources";

export async function generateMetadata(): Promise<Metadata> {
  const t = await getTranslations("credits");
  return { title: t("title"), description: t("description") };
}

export default async function CreditsPage() {
  const t = await getTranslations("credits");
  return (
    <Page width="medium">
      <PageHeading title={t("title")} description={t("description")} />
      <Card>
        <ul className="divide-y divide-line">
          {dataSources.map(({ id, credit, url, licence }) => (
            <li
              key={id}
              className="flex flex-wrap items-baseline justify-between gap-x-6 gap-y-1 py-4 first:pt-0 last:pb-0"
            >
              <div className="w-full sm:w-auto sm:flex-1">
                <h2 className="font-bold">
                  <a href={url} className="underline underline-offset-2">
                    {credit}
                  </a>
                </h2>
                <p className="text-muted">{t(`uses.${id}`)}</p>
              </div>
              <a href={licence.url} className="text-sm font-medium text-accent underline underline-offset-2">
                {t("licence", { name: licence.name })}
              </a>
            </li>
          ))}
        </ul>
      </Card>
      <p className="text-sm text-muted">{t("changes")}</p>
    </Page>
  );
}
