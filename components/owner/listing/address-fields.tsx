"use client";

import { useTranslations } from "next-intl";
import { type FocusEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { TextField, useTyped } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { FormState } from "@/lib/core/form-state";
import type { Coordinates } from "@/lib/core/geo";
import type { Listing } from "@/lib/listings/listing";
import type { Located } from "@/lib/owners/listing/locate-address";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import { PinField } from "./pin-field";

interface AddressFieldsProps {
  answers: Partial<Listing>;
  point?: Coordinates;
  /** Where the pin starts for an address that she did not type here. */
  guess?: Coordinates;
  mayHaveBookings: boolean;
  styleUrl?: string;
  locate: (previous: FormState, address: FormData) => Promise<{ answer?: Located }>;
}

export function AddressFields({
  answers,
  point,
  guess,
  mayHaveBookings,
  styleUrl,
  locate,
}: AddressFieldsProps) {
  const t = useTranslations("listing");
  const start = point ?? guess;
  const [pin, setPin] = useState(useTyped("point")?.[0] ?? (start ? writeCoordinates(start) : ""));
  const [town, setTown] = useState<string>();
  const [city, setCity] = useState(useTyped("city")?.[0] ?? answers.city ?? "");
  /** The pin follows the address until she has placed it herself. */
  const isPlaced = useRef(Boolean(point));

  async function follow({ target }: FocusEvent<HTMLInputElement>) {
    const address = new FormData(target.form ?? undefined);
    if (!address.get("postcode") && !city) return;
    // Without an answer the pin stays where it is, and she places it herself.
    const found = await locate({}, address).then(
      ({ answer }) => answer,
      () => undefined,
    );
    setTown(found?.town);
    // A late answer must not appear under her cursor, where she would type behind it.
    const isTypingPoint = document.activeElement?.matches("[name=point]");
    if (!found || isPlaced.current || isTypingPoint) return;
    // At once: before a scheduled render she could still enter the field.
    flushSync(() => setPin(writeCoordinates(found)));
  }

  return (
    <>
      {mayHaveBookings && <Notice>{t("address.bookedKeep")}</Notice>}
      <div className="grid grid-cols-3 gap-x-2.5 gap-y-4">
        <TextField
          name="street"
          label={t("fields.street")}
          defaultValue={answers.street}
          onBlur={follow}
          required
          className="col-span-2"
        />
        <TextField
          name="house_number"
          label={t("fields.house_number")}
          defaultValue={answers.house_number ?? ""}
        />
        <TextField
          name="postcode"
          label={t("fields.postcode")}
          defaultValue={answers.postcode}
          onBlur={follow}
          inputMode="numeric"
          autoComplete="postal-code"
          required
        />
        <TextField
          name="city"
          label={t("fields.city")}
          value={city}
          onChange={({ target }) => setCity(target.value)}
          onBlur={follow}
          autoComplete="address-level2"
          list="towns"
          required
          className="col-span-2"
        />
        <datalist id="towns">{town && <option value={town} />}</datalist>
      </div>
      <PinField
        value={pin}
        styleUrl={styleUrl}
        onChange={(typed) => {
          isPlaced.current = typed !== "";
          setPin(typed);
        }}
      />
    </>
  );
}
