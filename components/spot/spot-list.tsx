import type { ComponentProps, ElementType, ReactNode } from "react";
import { SpotCard } from "./spot-card";

type CardProps = ComponentProps<typeof SpotCard>;

/** As many columns of cards as its own width allows. */
export function SpotList({
  spots,
  item: Item = "li",
  ...card
}: { spots: CardProps["spot"][]; item?: ElementType<{ id: string; children: ReactNode }> } & Pick<
  CardProps,
  "stay" | "heading"
>) {
  return (
    <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(16rem,100%),1fr))] gap-x-6 gap-y-9">
      {spots.map((spot, index) => (
        <Item key={spot.id} id={spot.id}>
          <SpotCard spot={spot} eager={index < 3} {...card} />
        </Item>
      ))}
    </ul>
  );
}
