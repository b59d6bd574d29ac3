"use client";

import { LoaderCircle, LocateFixed, MapPin } from "lucide-react";
import type { MapMouseEvent } from "maplibre-gl";
import { useTranslations } from "next-intl";
import type { ChangeEvent, FocusEvent, ReactNode } from "react";
import { use, useEffect, useEffectEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { FormStateContext } from "@/components/ui/action-form";
import { BaseMap, MapMarker, useMap } from "@/components/ui/base-map";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { isAppError } from "@/lib/core/app-error";
import type { FormState } from "@/lib/core/form-state";
import type { Coordinates } from "@/lib/core/geo";
import { isAroundBelgium } from "@/lib/core/geo";
import type { Address } from "@/lib/listings/address-changes";
import { needsNewPin } from "@/lib/listings/address-changes";
import type { ShownPin } from "@/lib/owners/listing/choose-pin";
import type { StepValues } from "@/lib/owners/listing/steps";
import { readTypedPoint } from "@/lib/owners/listing/steps";
import type { SuggestedPin } from "@/lib/owners/listing/suggest-pin";
import { writeCoordinates } from "@/lib/places/text/coordinates";

interface AddressFieldsProps {
  answers: StepValues;
  start: ShownPin;
  mayHaveBookings: boolean;
  styleUrl?: string;
  locate: (previous: FormState, address: FormData) => Promise<{ answer?: SuggestedPin }>;
}

function addressIn({ street, postcode, city }: Record<string, unknown>): Address {
  return { street: String(street ?? ""), postcode: String(postcode ?? ""), city: String(city ?? "") };
}

export function AddressFields({ answers, start, mayHaveBookings, styleUrl, locate }: AddressFieldsProps) {
  const t = useTranslations("listing");
  // Without JavaScript, a refused form is drawn anew.
  const sent = use(FormStateContext).values;
  const [address, setAddress] = useState(addressIn(sent ?? answers));
  const pin = usePin(sent && sent.point !== start.pin ? { pin: String(sent.point ?? "") } : start, address);
  const { precision } = pin;
  const [town, setTown] = useState<string>();

  function note({ target }: ChangeEvent<HTMLInputElement>) {
    setAddress(addressIn(Object.fromEntries(new FormData(target.form ?? undefined))));
  }

  async function follow({ target }: FocusEvent<HTMLInputElement>) {
    pin.completeAddress();
    const fields = new FormData(target.form ?? undefined);
    if (!fields.get("postcode") && !fields.get("city")) return;
    // Without an answer the pin stays where it is, and she places it herself.
    const found = await locate({}, fields).then(
      ({ answer }) => answer,
      () => undefined,
    );
    setTown(found?.town);
    // A late answer must not appear under her cursor, where she would type behind it.
    const isTypingPoint = document.activeElement?.matches("[name=point]");
    if (!found || isTypingPoint) return;
    // At once: before a scheduled render she could still enter the field.
    flushSync(() => pin.suggest({ pin: writeCoordinates(found), precision: found.precision }));
  }

  return (
    <>
      {mayHaveBookings && <Notice>{t("address.bookedKeep")}</Notice>}
      <div className="grid grid-cols-3 gap-x-2.5 gap-y-4">
        <TextField
          name="street"
          label={t("fields.street")}
          defaultValue={answers.street}
          onChange={note}
          onBlur={follow}
          required
          className="col-span-2"
        />
        <TextField
          name="house_number"
          label={t("fields.house_number")}
          defaultValue={answers.house_number ?? ""}
          onBlur={follow}
        />
        <TextField
          name="postcode"
          label={t("fields.postcode")}
          defaultValue={answers.postcode}
          onChange={note}
          onBlur={follow}
          inputMode="numeric"
          autoComplete="postal-code"
          required
        />
        <TextField
          name="city"
          label={t("fields.city")}
          defaultValue={answers.city}
          onChange={note}
          onBlur={follow}
          autoComplete="address-level2"
          list="towns"
          required
          className="col-span-2"
        />
        <datalist id="towns">{town && <option value={town} />}</datalist>
      </div>
      <PinField value={pin.value} styleUrl={styleUrl} onChange={pin.place}>
        {(precision || pin.isLeftBehind) && (
          <Notice tone={precision === "house" ? "neutral" : "warning"}>
            {pin.isLeftBehind && precision !== "house" && <p>{t("address.changed")}</p>}
            {precision && <p>{t(`address.suggested.${precision}`)}</p>}
            {pin.isLeftBehind && (
              <Button variant="secondary" size="small" onClick={pin.keep}>
                {t("address.keep")}
              </Button>
            )}
          </Notice>
        )}
      </PinField>
      <HiddenFields
        values={{ suggested_point: precision && pin.value, pin_kept: pin.isKept ? "on" : undefined }}
      />
    </>
  );
}

/**
 * The pin that she placed, for as long as the address is the one that she placed it for, and otherwise
 * Oprit's suggestion. Pins are coordinates as text.
 */
function usePin(start: ShownPin, address: Address) {
  const [suggested, suggest] = useState(start.precision && start);
  const [placed, setPlaced] = useState(
    start.pin && !start.precision ? { pin: start.pin, address, isKept: false } : undefined,
  );
  const isLeftBehind = placed !== undefined && needsNewPin(placed.address, address);
  const current = isLeftBehind ? undefined : placed;

  return {
    value: current?.pin ?? suggested?.pin ?? "",
    precision: current ? undefined : suggested?.precision,
    isLeftBehind,
    /** She has said that the pin of the former address is right for this one. */
    isKept: Boolean(current?.isKept),
    suggest,
    place(pin: string) {
      setPlaced(pin ? { pin, address, isKept: false } : undefined);
      if (!pin) suggest(undefined);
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

interface PinFieldProps {
  /** The coordinates as text. The map and "use my position" write into it. */
  value: string;
  onChange: (value: string) => void;
  styleUrl?: string;
  /** Stands under the map. */
  children: ReactNode;
}

function PinField({ value, onChange, styleUrl, children }: PinFieldProps) {
  const t = useTranslations("listing.address");
  const [position, setPosition] = useState<"asked" | "unknown" | "abroad">();
  const typed = readTypedPoint(value);
  const place = ({ latitude, longitude }: Coordinates) =>
    onChange(`${latitude.toFixed(6)}, ${longitude.toFixed(6)}`);

  function askPosition() {
    setPosition("asked");
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => {
        setPosition(isAroundBelgium(coords) ? undefined : "abroad");
        if (isAroundBelgium(coords)) place(coords);
      },
      () => setPosition("unknown"),
      { enableHighAccuracy: true, timeout: 15_000 },
    );
  }

  return (
    <div className="grid grid-cols-1 gap-3">
      <div>
        <h2 className="font-bold">{t("pin")}</h2>
        <p className="text-sm text-muted">{t("pinHint")}</p>
      </div>
      <BaseMap label={t("map")} styleUrl={styleUrl} className="h-64 sm:h-80">
        {/* Without streets there is nothing to see up close. */}
        <Pin point={isAppError(typed) ? undefined : typed} zoom={styleUrl ? 16 : 12} onPlace={place} />
      </BaseMap>
      {children}
      <Button variant="secondary" onClick={askPosition}>
        {position === "asked" ? <LoaderCircle className="motion-safe:animate-spin" /> : <LocateFixed />}
        {t("usePosition")}
      </Button>
      {position && position !== "asked" && <Notice tone="warning">{t(`position.${position}`)}</Notice>}
      <TextField
        name="point"
        label={t("point")}
        hint={t("pointHint")}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        autoComplete="off"
      />
    </div>
  );
}

function Pin({
  point,
  zoom,
  onPlace,
}: {
  point?: Coordinates;
  zoom: number;
  onPlace: (point: Coordinates) => void;
}) {
  const { map } = useMap();
  const { latitude, longitude } = point ?? {};
  /** A pin that she put down on the map is already in view, so the map stays still. */
  const isByHand = useRef(false);
  function placeByHand(placed: Coordinates) {
    isByHand.current = true;
    onPlace(placed);
  }
  const tap = useEffectEvent(({ lngLat, originalEvent }: MapMouseEvent) => {
    // A tap on the pin itself would make it hop up to the finger.
    if (originalEvent.target === map.getCanvas())
      placeByHand({ latitude: lngLat.lat, longitude: lngLat.lng });
  });

  useEffect(() => map.on("click", (event) => tap(event)).unsubscribe, [map]);

  useEffect(() => {
    if (latitude && longitude && !isByHand.current)
      map.jumpTo({ center: [longitude, latitude], zoom: Math.max(zoom, map.getZoom()) });
    isByHand.current = false;
  }, [map, latitude, longitude, zoom]);

  return (
    point && (
      <MapMarker point={point} anchor="bottom" onDrop={placeByHand}>
        <MapPin
          data-pin
          className="size-12 cursor-grab fill-accent text-canvas drop-shadow-md"
          strokeWidth={1.25}
        />
      </MapMarker>
    )
  );
}
