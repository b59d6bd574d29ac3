"use client";

import { createContext, type ReactNode, use } from "react";

interface ActiveSpots {
  /** The spots under the pointer or the focus, in the list or on the map. */
  ids: string[];
  /** Whether the map points at them, so that the list has to show which cards they are. */
  fromMap: boolean;
}

export const noActiveSpots: ActiveSpots = { ids: [], fromMap: false };

export const ActiveSpotsContext = createContext({
  active: noActiveSpots,
  setActive: (_active: ActiveSpots) => {},
});

/** A card's place in the list, tied to its pin. */
export function LinkedItem({ id, children }: { id: string; children: ReactNode }) {
  const { active, setActive } = use(ActiveSpotsContext);
  const enter = () => setActive({ ids: [id], fromMap: false });
  const leave = () => setActive(noActiveSpots);
  return (
    <li
      id={id}
      data-active={(active.fromMap && active.ids.includes(id)) || undefined}
      onPointerEnter={enter}
      onPointerLeave={leave}
      onFocus={enter}
      onBlur={leave}
      className="linked-card"
    >
      {children}
    </li>
  );
}
