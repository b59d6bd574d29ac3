"use client";

import { useTranslations } from "next-intl";
import { type ChangeEvent, type FocusEvent, use, useState } from "react";
import { flushSync } from "react-dom";
import { FormStateContext } from "@/components/ui/action-form";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/fields";
import { Notice } from "@/components/ui/notice";
import type { FormState } from "@/lib/core/form-state";
import type { Address } from "@/lib/listings/address-changes";
import type { Located } from "@/lib/owners/listing/locate-address";
import type { StepValues } from "@/lib/owners/listing/steps";
import { writeCoordinates } from "@/lib/places/text/coordinates";
import { PinField } from "./pin-field";
import { usePin } from "./use-pin";

interface AddressFieldsProps {
  answers: StepValues;
  start: { pin: string; isGuess: boolean };
  mayHaveBookings: boolean;
  styleUrl?: string;
  locate: (previous: FormState, address: FormData) => Promise<{ answer?: Located }>;
}

function addressIn({ street, postcode, city }: Record<string, unknown>): Address {
  return { street: String(street ?? ""), postcode: String(postcode ?? ""), city: String(city ?? "") };
}

export function AddressFields({ answers, start, mayHaveBookings, styleUrl, locate }: AddressFieldsProps) {
  const t = useTranslations("listing");
  // Without JavaScript, a refused form is drawn anew.
  const sent = use(FormStateContext).values;
  const [address, setAddress] = useState(addressIn(sent ?? answers));
  const pin = usePin({ ...start, pin: String(sent?.point ?? start.pin) }, address);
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
    flushSync(() => pin.setGuess(writeCoordinates(found)));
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
        {(pin.isGuess || pin.isLeftBehind) && (
          <Notice tone="warning">
            <p>{t(pin.isLeftBehind ? "address.changed" : "address.guessed")}</p>
            {pin.isLeftBehind && (
              <Button variant="secondary" size="small" onClick={pin.keep}>
                {t("address.keep")}
              </Button>
            )}
          </Notice>
        )}
      </PinField>
      {pin.isKept && <input type="hidden" name="pin_kept" value="on" />}
    </>
  );
}
