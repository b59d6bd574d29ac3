"use client";

import { LoaderCircle, LocateFixed, MapPin } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { KeyboardEvent } from "react";
import { useEffect, useId, useRef, useState } from "react";
import { FieldError } from "@/components/ui/fields";
import { publicPoint } from "@/lib/core/geo";
import type { Place } from "@/lib/places/place";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import { PlaceIcon } from "./place-icon";

/** A text field that suggests places, and takes any other text too. */
export function DestinationField({
  defaultValue,
  error: formError,
}: {
  defaultValue?: string;
  error?: string;
}) {
  const t = useTranslations("searchForm");
  const id = useId();
  /** Empty while no suggestions are wanted. */
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(-1);
  const places = usePlaceSuggestions(typed);
  const [locationError, setLocationError] = useState<string>();
  const error = locationError ?? formError;
  const input = useRef<HTMLInputElement>(null);

  function suggestFor(text: string) {
    setTyped(text);
    setActive(-1);
    setLocationError(undefined);
  }

  function choose(name: string) {
    if (input.current) input.current.value = name;
    suggestFor("");
  }

  function onKeyDown(event: KeyboardEvent) {
    const chosen = places[active];
    if (event.key === "ArrowDown") setActive(active + 1 < places.length ? active + 1 : 0);
    else if (event.key === "ArrowUp") setActive((active > 0 ? active : places.length) - 1);
    else if (event.key === "Enter" && chosen) choose(chosen.name);
    else if (event.key === "Escape") suggestFor("");
    else return;
    event.preventDefault();
  }

  return (
    <div className="relative min-w-0">
      <label className="segment cursor-text not-noscript:pr-13">
        <MapPin />
        <span className="min-w-0 flex-1">
          <span className="segment-label">{t("destination")}</span>
          <input
            ref={input}
            name="destination"
            defaultValue={defaultValue}
            placeholder={t("destinationPlaceholder")}
            autoComplete="off"
            spellCheck={false}
            enterKeyHint="search"
            role="combobox"
            aria-autocomplete="list"
            aria-expanded={places.length > 0}
            aria-controls={`${id}-places`}
            aria-activedescendant={places[active] && `${id}-${active}`}
            aria-invalid={error ? true : undefined}
            aria-describedby={error && `${id}-error`}
            onChange={(event) => suggestFor(event.target.value)}
            onBlur={() => suggestFor("")}
            onKeyDown={onKeyDown}
            className="w-full truncate font-semibold outline-none placeholder:font-normal"
          />
        </span>
      </label>
      <NearMeButton
        onFound={(position) => {
          choose(position);
          input.current?.form?.requestSubmit();
        }}
        onFailed={setLocationError}
      />
      <div
        id={`${id}-places`}
        role="listbox"
        aria-label={t("suggestions")}
        hidden={places.length === 0}
        className="absolute inset-x-0 top-17 z-30 rounded-2xl border border-line bg-surface p-2 shadow-float"
      >
        {places.map(({ name, kind }, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            // The focus stays in the field, whose blur would close the list before the click.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => choose(name)}
            className="flex w-full items-center gap-3 rounded-xl p-2 text-left font-medium hover:bg-sunken aria-selected:bg-sunken aria-selected:outline-2 aria-selected:outline-accent"
          >
            <PlaceIcon kind={kind} />
            {name}
          </button>
        ))}
      </div>
      {error && (
        <div className="px-3.5 py-2">
          <FieldError id={`${id}-error`}>{error}</FieldError>
        </div>
      )}
    </div>
  );
}

const typingPauseMs = 120;

function usePlaceSuggestions(typed: string): Place[] {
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

interface NearMeButtonProps {
  /** Gets the position as a destination, rounded before it leaves the browser. */
  onFound: (destination: string) => void;
  onFailed: (sentence: string) => void;
}

function NearMeButton({ onFound, onFailed }: NearMeButtonProps) {
  const t = useTranslations("searchForm.nearMe");
  const [isLocating, setLocating] = useState(false);

  function locate() {
    setLocating(true);
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => {
        setLocating(false);
        onFound(writeCoordinates(publicPoint(coords)));
      },
      (error) => {
        setLocating(false);
        onFailed(t(error.code === error.PERMISSION_DENIED ? "denied" : "unknown"));
      },
      { timeout: 15_000, maximumAge: 60_000 },
    );
  }

  return (
    <button
      type="button"
      title={t("label")}
      aria-label={t("label")}
      onClick={locate}
      className="absolute top-2 right-1.5 grid size-11 place-items-center rounded-xl text-accent hover:bg-accent-soft noscript:hidden [&_svg]:size-5"
    >
      {isLocating ? <LoaderCircle className="motion-safe:animate-spin" /> : <LocateFixed />}
    </button>
  );
}
