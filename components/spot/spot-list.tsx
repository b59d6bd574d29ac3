import type { ComponentProps } from "react";
import { SpotCard } from "./spot-card";

type CardProps = ComponentProps<typeof SpotCard>;

/** As many columns of cards as its own width allows. */
export function SpotList({
  spots,
  ...card
}: { spots: CardProps["spot"][] } & Pick<CardProps, "stay" | "heading">) {
  return (
    <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(17.5rem,100%),1fr))] gap-x-6 gap-y-9">
      {spots.map((spot, index) => (
        <li key={spot.id}>
          <SpotCard spot={spot} eager={index < 3} {...card} />
        </li>
      ))}
    </ul>
  );
}
