import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ChipLink } from "@/components/ui/chip-link";
import { Section } from "@/components/ui/page";
import type { CarriedSearch } from "@/lib/core/links";
import { placePath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import type { MainPlace } from "@/lib/places/built-in/main-places";
import { PlaceChips } from "./place-chips";
import { SearchLinks } from "./search-links";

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
      <PlaceChips
        chips={places.map((place) => [
          placePath(language, place),
          place.names[language],
          place.kind === "town",
        ])}
      >
        {children}
      </PlaceChips>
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
      <SearchLinks {...search} places={places.map(([key, kind]) => [t(`names.${key}`), kind])} />
    </section>
  );
}
