"use client";

import { ChevronRight, LoaderCircle } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { SelectField, TextField } from "@/components/ui/fields";
import { QueryForm } from "@/components/ui/query-form";
import { importPath } from "@/lib/owners/listing/steps";
import type { FoundListings, ImportSource } from "@/lib/partners/find-listing";
import { PartnerPhoto } from "./partner-photo";

/** Finds her listing on a partner's site as she types. Without JavaScript it is a plain form. */
export function ListingSearch({ sources, start = {} }: { sources: ImportSource[]; start?: Outcome }) {
  const t = useTranslations("partnerImport");
  const language = useLocale();
  const searchable = sources.filter(({ takesKeywords }) => takesKeywords);
  const [typed, setTyped] = useState(start.q ?? "");
  const [partner, setPartner] = useState(start.partner ?? searchable[0]?.name ?? "");
  const { found, error, isSearching } = useListingSearch(typed.trim(), partner, start);
  const partners = new Intl.ListFormat(language, { type: "disjunction" }).format(
    sources.map(({ name }) => name),
  );

  return (
    <QueryForm action={importPath(language)} className="grid grid-cols-1 gap-3">
      {searchable.length > 1 && (
        <SelectField
          name="partner"
          label={t("site")}
          value={partner}
          onChange={({ target }) => setPartner(target.value)}
        >
          {searchable.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </SelectField>
      )}
      <TextField
        name="q"
        type="search"
        label={t(searchable.length > 0 ? "nameOrLink" : "link")}
        hint={t("hint", { partners })}
        error={error}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        autoComplete="off"
        required
      />
      <p role="status" className="flex items-center gap-2 text-sm text-muted empty:sr-only">
        {isSearching && <LoaderCircle className="size-4 motion-safe:animate-spin" />}
        {isSearching
          ? t("searching")
          : found &&
            t(found.mayHaveMore ? "foundFirst" : "found", {
              count: found.spots.length,
              partner: found.partner,
            })}
      </p>
      {found?.didYouMean.map((words) => (
        <Link
          key={words}
          href={importPath(language, { q: words, partner })}
          prefetch={false}
          onNavigate={(event) => {
            event.preventDefault();
            setTyped(words);
          }}
          className="link justify-self-start py-1"
        >
          {t("didYouMean", { words })}
        </Link>
      ))}
      <ul className="grid grid-cols-1 gap-2 empty:hidden">
        {found?.spots.map(({ id, name, address, url, photos }) => (
          <li key={id}>
            <Link
              href={importPath(language, { q: url, name })}
              prefetch={false}
              className="flex items-center gap-3 rounded-2xl border border-line p-2 transition hover:border-line-strong hover:bg-sunken"
            >
              <PartnerPhoto photo={photos[0]} className="size-16" />
              <span className="min-w-0 flex-1">
                <span className="line-clamp-2 font-bold leading-snug">{name}</span>
                <span className="line-clamp-2 text-sm text-muted">{address}</span>
              </span>
              <ChevronRight className="size-5 shrink-0 text-muted" />
            </Link>
          </li>
        ))}
      </ul>
    </QueryForm>
  );
}

const typingPauseMs = 450;
const shortestQuery = 3;

/** A question, and what came of it. */
interface Outcome {
  q?: string;
  partner?: string;
  found?: FoundListings;
  error?: string;
}

/** Asks after a pause in her typing, and cancels the request that she has typed past. */
function useListingSearch(q: string, partner: string, start: Outcome) {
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
        setOutcome({ q, partner, ...(response.ok ? { found: body } : { error: body.detail }) });
      } catch {
        if (!outdated.signal.aborted) setOutcome({ q, partner, error: offline });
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
