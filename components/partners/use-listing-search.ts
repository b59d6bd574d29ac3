import { useLocale, useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import type { FoundListings } from "@/lib/partners/find-listing";

const typingPauseMs = 450;
const shortestQuery = 3;

/** A question, and what came of it. */
export interface Outcome {
  q?: string;
  partner?: string;
  found?: FoundListings;
  problem?: string;
}

/** Asks after a pause in her typing, and cancels the request that she has typed past. */
export function useListingSearch(q: string, partner: string, start: Outcome) {
  const language = useLocale();
  const offline = useTranslations("partnerImport")("offline");
  const [outcome, setOutcome] = useState(start);
  const isAnswered = outcome.q === q && (outcome.partner ?? partner) === partner;
  const isSearching = q.length >= shortestQuery && !isAnswered;

  useEffect(() => {
    if (!isSearching) return;
    const outdated = new AbortController();
    const timer = setTimeout(async () => {
      try {
        const query = new URLSearchParams({ q, partner, language });
        const response = await fetch(`/api/owner/partner-listings?${query}`, { signal: outdated.signal });
        const body = await response.json();
        setOutcome({ q, partner, ...(response.ok ? { found: body } : { problem: body.detail }) });
      } catch {
        if (!outdated.signal.aborted) setOutcome({ q, partner, problem: offline });
      }
    }, typingPauseMs);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [q, partner, language, isSearching, offline]);

  const shown: Outcome = isAnswered ? outcome : { found: isSearching ? outcome.found : undefined };
  return { ...shown, isSearching };
}
