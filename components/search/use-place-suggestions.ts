import { useLocale } from "next-intl";
import { useEffect, useState } from "react";
import type { Place } from "@/lib/places/place";

const typingPauseMs = 120;

export function usePlaceSuggestions(typed: string): Place[] {
  const language = useLocale();
  const [places, setPlaces] = useState<Place[]>([]);
  const q = typed.trim();
  const isWorthAsking = q.length >= 2;

  useEffect(() => {
    if (!isWorthAsking) return;
    const outdated = new AbortController();
    const timer = setTimeout(async () => {
      try {
        const query = new URLSearchParams({ q, language });
        const response = await fetch(`/api/v1/places?${query}`, { signal: outdated.signal });
        setPlaces(response.ok ? (await response.json()).places : []);
      } catch {
        // Suggestions are a help only: what was typed can still be searched.
      }
    }, typingPauseMs);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [q, language, isWorthAsking]);

  return isWorthAsking ? places : [];
}
