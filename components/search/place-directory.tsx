import { Building2, TrainFront } from "lucide-react";
import { useLocale } from "next-intl";
import type { ReactNode } from "react";
import { ChipLink } from "@/components/ui/chip-link";
import { Section } from "@/components/ui/page";
import { placePath } from "@/lib/core/links";
import type { MainPlace } from "@/lib/places/built-in/main-places";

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
