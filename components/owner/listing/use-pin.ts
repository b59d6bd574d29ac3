import { useState } from "react";
import { type Address, needsNewPin } from "@/lib/listings/address-changes";

/**
 * The pin that she placed, for as long as the address is the one that she placed it for, and otherwise
 * Oprit's guess. Pins are coordinates as text.
 */
export function usePin(start: { pin: string; isGuess: boolean }, address: Address) {
  const [guess, setGuess] = useState(start.isGuess ? start.pin : "");
  const [placed, setPlaced] = useState(
    start.pin && !start.isGuess ? { pin: start.pin, address, isKept: false } : undefined,
  );
  const isLeftBehind = placed !== undefined && needsNewPin(placed.address, address);
  const current = isLeftBehind ? undefined : placed;

  return {
    value: current?.pin ?? guess,
    isGuess: !current && guess !== "",
    isLeftBehind,
    /** She has said that the pin of the former address is right for this one. */
    isKept: Boolean(current?.isKept),
    setGuess,
    place(pin: string) {
      setPlaced(pin ? { pin, address, isKept: false } : undefined);
      if (!pin) setGuess("");
    },
    keep: () => setPlaced(placed && { ...placed, address, isKept: true }),
    /** A pin that came before its address belongs to the one that she then fills in. */
    completeAddress() {
      if (!current) return;
      const known = Object.entries(current.address).filter(([, part]) => part);
      setPlaced({ ...current, address: { ...address, ...Object.fromEntries(known) } });
    },
  };
}
