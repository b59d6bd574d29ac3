"use client";

import { Footprints } from "lucide-react";
import Link from "next/link";
import type { ElementType, ReactNode } from "react";
import { useRepeatedIcon } from "@/components/ui/use-repeated-icon";
import { Picture, type PictureSource } from "./picture";

/** A spot in the reader's words. */
export interface SpotCard {
  id: string;
  href: string;
  name: string;
  address: string;
  amount: string;
  amountFor: string;
  average?: string;
  /** Minutes on foot, where that is worth saying. */
  walk?: string;
  distance?: string;
  traits: string;
  picture?: PictureSource;
  rating?: ReactNode;
  badges?: ReactNode;
}

export interface SpotCardsProps {
  cards: SpotCard[];
  heading?: "h2" | "h3";
  item?: ElementType<{ id: string; children: ReactNode }>;
}

export function SpotCards({ cards, heading: Heading = "h2", item: Item = "li" }: SpotCardsProps) {
  const footprints = useRepeatedIcon(Footprints, "size-4 text-accent");
  return (
    <>
      {footprints.drawing}
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(30rem,100%),1fr))] gap-2">
        {cards.map((card, index) => (
          <Item key={card.id} id={card.id}>
            <article className="spot-card">
              <div className="spot-card-body">
                <Heading className="spot-card-name">
                  <Link href={card.href} prefetch={false}>
                    {card.name}
                  </Link>
                </Heading>
                <p className="spot-card-price">
                  <strong>{card.amount}</strong>
                  {` ${card.amountFor}`}
                  {card.average && <span className="block">{card.average}</span>}
                </p>
                <p className="spot-card-row gap-x-2.5">
                  {card.walk ? (
                    <span className="spot-card-walk">
                      {footprints.copy}
                      <span className="font-semibold text-ink">{card.walk}</span>{" "}
                      <span className="@max-md:hidden">{`· ${card.distance}`}</span>
                    </span>
                  ) : (
                    card.distance && <span className="font-semibold text-ink">{card.distance}</span>
                  )}
                  {card.rating}
                  <span className="spot-card-address">{card.address}</span>
                </p>
                <p className="spot-card-row gap-x-2 gap-y-1">
                  {card.badges}
                  <span className="spot-card-traits">{card.traits}</span>
                </p>
              </div>
              {card.picture && (
                <Picture source={card.picture} alt="" sizes="12rem" eager={index < 6} thumbnail />
              )}
            </article>
          </Item>
        ))}
      </ul>
    </>
  );
}
