import { Building2, TrainFront } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ChipLink } from "@/components/ui/chip-link";
import { Section } from "@/components/ui/page";
import type { CarriedSearch } from "@/lib/core/links";
import { placePath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import type { MainPlace } from "@/lib/places/built-in/main-places";
import { PlaceIcon } from "./place-icon";
import { SearchLink } from "./search-link";

interface PlaceLinksProps {
  label: string;
  names: string[];
  hrefOf: (name: string) => string;
}

/** Other places that the driver may have meant. */
export function PlaceLinks({ label, names, hrefOf }: PlaceLinksProps) {
  if (names.length === 0) return null;
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="text-sm text-muted">{label}</p>
      {names.map((name) => (
        <ChipLink key={name} href={hrefOf(name)}>
          {name}
        </ChipLink>
      ))}
    </div>
  );
}

interface PlaceDirectoryProps {
  title: string;
  places: MainPlace[];
  /** Follows the last place. */
  children?: ReactNode;
}

/** Links to the pages of towns and stations. */
export function PlaceDirectory({ title, places, children }: PlaceDirectoryProps) {
  const language = useLocale();
  return (
    <Section title={title}>
      <ul className="flex flex-wrap items-center gap-2">
        {places.map((place) => (
          <li key={place.slug}>
            <ChipLink href={placePath(language, place)}>
              {place.kind === "town" ? (
                <Building2 className="text-accent" />
              ) : (
                <TrainFront className="text-accent" />
              )}
              {place.names[language]}
            </ChipLink>
          </li>
        ))}
        {children && <li className="p-2">{children}</li>}
      </ul>
    </Section>
  );
}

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

export function PopularPlaces(search: { stay?: Stay; now: Date; options?: CarriedSearch }) {
  const t = useTranslations("popularPlaces");
  return (
    <section className="space-y-5">
      <h2 className="text-2xl font-bold tracking-tight">{t("title")}</h2>
      <ul className="grid grid-cols-2 gap-3 lg:grid-cols-4">
        {places.map(([key, kind]) => (
          <li key={key} className="grid">
            <SearchLink
              {...search}
              destination={t(`names.${key}`)}
              className="flex gap-3 max-sm:flex-col max-sm:text-[0.9375rem] sm:items-center rounded-2xl border border-line bg-surface p-3 font-semibold transition hover:border-line-strong hover:shadow-card"
            >
              <PlaceIcon kind={kind} />
              {t(`names.${key}`)}
            </SearchLink>
          </li>
        ))}
      </ul>
    </section>
  );
}
