"use client";

import { type UseComboboxStateChangeTypes, useCombobox } from "downshift";
import { LoaderCircle, LocateFixed, MapPin } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { KeyboardEvent } from "react";
import { useEffect, useId, useRef, useState } from "react";
import { FieldError } from "@/components/ui/fields";
import { ignoreSecondTap } from "@/components/ui/submit-button";
import { publicPoint } from "@/lib/core/geo";
import type { Place } from "@/lib/places/place";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import { PlaceIcon } from "./place-icon";

const { InputBlur, InputClick, ItemMouseMove, MenuMouseLeave } = useCombobox.stateChangeTypes;
/** Only the arrow keys highlight a place, and only Enter or a click takes it. */
const ignoredChanges: UseComboboxStateChangeTypes[] = [InputBlur, InputClick, ItemMouseMove, MenuMouseLeave];

/** A text field that suggests places, and takes any other text too. */
export function DestinationField(props: { defaultValue?: string; error?: string }) {
  const t = useTranslations("searchForm");
  const errorId = useId();
  /** Empty while no suggestions are wanted. */
  const [typed, setTyped] = useState("");
  const places = usePlaceSuggestions(typed);
  const [locationError, setLocationError] = useState<string>();
  const error = locationError ?? props.error;
  const input = useRef<HTMLInputElement>(null);
  const { getInputProps, getMenuProps, getItemProps, highlightedIndex, isOpen } = useCombobox({
    items: places,
    isOpen: places.length > 0,
    selectedItem: null,
    stateReducer: (state, { type, changes }) => (ignoredChanges.includes(type) ? state : changes),
    onSelectedItemChange: ({ selectedItem }) => selectedItem && choose(selectedItem.name),
  });

  function suggestFor(text: string) {
    setTyped(text);
    setLocationError(undefined);
  }

  function choose(name: string) {
    if (input.current) input.current.value = name;
    suggestFor("");
  }

  function onKeyDown(event: KeyboardEvent & { preventDownshiftDefault?: boolean }) {
    const { key, altKey } = event;
    // With Alt, downshift's ArrowUp would take the highlighted place.
    const movesHighlight = key === "ArrowDown" || (key === "ArrowUp" && !altKey);
    const takesPlace = key === "Enter" && highlightedIndex in places;
    // Other keys stay the browser's: Enter searches, Home moves the cursor, PageDown scrolls.
    event.preventDownshiftDefault = !(movesHighlight || takesPlace || key === "Escape");
    if (key === "Escape") suggestFor("");
  }

  return (
    <div className="relative min-w-0">
      <label className="segment cursor-text not-noscript:pr-13">
        <MapPin />
        <span className="min-w-0 flex-1">
          <span className="segment-label">{t("destination")}</span>
          <input
            {...getInputProps({
              ref: input,
              // Uncontrolled, so that what she typed before the scripts came stays.
              value: undefined,
              "aria-labelledby": undefined,
              onChange: ({ currentTarget }) => suggestFor(currentTarget.value),
              onBlur: () => suggestFor(""),
              onKeyDown,
            })}
            name="destination"
            defaultValue={props.defaultValue}
            placeholder={t("destinationPlaceholder")}
            spellCheck={false}
            enterKeyHint="search"
            aria-invalid={error ? true : undefined}
            aria-describedby={error && errorId}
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
        {...getMenuProps({ "aria-label": t("suggestions") })}
        hidden={!isOpen}
        className="absolute inset-x-0 top-17 z-30 rounded-2xl border border-line bg-surface p-2 shadow-float"
      >
        {places.map(({ name, kind }, index) => (
          <div
            key={name}
            {...getItemProps({ index, onClick: ignoreSecondTap })}
            className="flex cursor-pointer items-center gap-3 rounded-xl p-2 font-medium hover:bg-sunken aria-selected:bg-sunken aria-selected:outline-2 aria-selected:outline-accent"
          >
            <PlaceIcon kind={kind} />
            {name}
          </div>
        ))}
      </div>
      {error && (
        <div className="px-3.5 py-2">
          <FieldError id={errorId}>{error}</FieldError>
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
