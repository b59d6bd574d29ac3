import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { type CarriedSearch, searchPath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import { PlaceIcon } from "./place-icon";

const places = [
  ["brusselsSouth", "station"],
  ["antwerpCentral", "station"],
  ["ghentStPeters", "station"],
  ["liegeGuillemins", "station"],
  ["brusselsAirport", "airport"],
  ["bruges", "town"],
  ["leuven", "town"],
  ["namur", "town"],
] as const;

export function PopularPlaces({ stay, options }: { stay?: Stay; options?: CarriedSearch }) {
  const t = useTranslations("popularPlaces");
  const language = useLocale();
  return (
    <section className="space-y-5">
      <h2 className="text-2xl font-bold tracking-tight">{t("title")}</h2>
      <ul className="grid grid-cols-2 gap-3 lg:grid-cols-4">
        {places.map(([key, kind]) => (
          <li key={key} className="grid">
            <Link
              href={searchPath(language, t(`names.${key}`), stay, options)}
              prefetch={false}
              className="flex gap-3 max-sm:flex-col max-sm:text-[0.9375rem] sm:items-center rounded-2xl border border-line bg-surface p-3 font-semibold transition hover:border-line-strong hover:shadow-card"
            >
              <PlaceIcon kind={kind} />
              {t(`names.${key}`)}
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
