import { ChipLink } from "@/components/ui/chip-link";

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
