"use client";

import { Building2, TrainFront } from "lucide-react";
import type { ReactNode } from "react";
import { ChipLink } from "@/components/ui/chip-link";
import { useRepeatedIcon } from "@/components/ui/use-repeated-icon";

interface PlaceChipsProps {
  chips: [href: string, name: string, isTown: boolean][];
  /** Follows the last. */
  children?: ReactNode;
}

export function PlaceChips({ chips, children }: PlaceChipsProps) {
  const town = useRepeatedIcon(Building2, "text-accent");
  const station = useRepeatedIcon(TrainFront, "text-accent");
  return (
    <>
      {town.drawing}
      {station.drawing}
      <ul className="flex flex-wrap items-center gap-2">
        {chips.map(([href, name, isTown]) => (
          <li key={href}>
            <ChipLink href={href}>
              {(isTown ? town : station).copy}
              {name}
            </ChipLink>
          </li>
        ))}
        {children && <li className="p-2">{children}</li>}
      </ul>
    </>
  );
}
