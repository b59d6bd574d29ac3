"use client";

import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { ChoiceGroup } from "@/components/owner/listing/choice-tile";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { Checkbox, useTyped } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { useHydrated } from "@/components/ui/use-hydrated";
import { formatMoney } from "@/lib/core/money";
import { maxImportedPhotos } from "@/lib/owners/listing/steps";
import type { ShownSpot } from "@/lib/partners/photos";
import { IllustrationTag, PartnerPhoto } from "./partner-photo";

/** What will be copied: she picks the photos, and says that it is hers. */
export function ConfirmListing({ spot, action }: { spot: ShownSpot; action: FormAction }) {
  const t = useTranslations("partnerImport");
  const language = useLocale();

  return (
    <ActionForm action={action} className="grid grid-cols-1 gap-6">
      <HiddenFields values={{ q: spot.url, name: spot.name }} />
      <Card className="space-y-1">
        <h2 className="text-lg/snug font-bold">{spot.name}</h2>
        <p className="text-muted">{spot.address}</p>
        {spot.dayPrice && (
          <p className="font-semibold">{t("perDay", { amount: formatMoney(spot.dayPrice, language) })}</p>
        )}
        <a
          href={spot.url}
          target="_blank"
          rel="nofollow noopener noreferrer"
          className="link inline-block pt-1"
        >
          {t("original")}
        </a>
      </Card>
      {spot.photos.length > 0 && <PhotoChoices spot={spot} />}
      <Checkbox name="is_mine" label={t("isMine")} required />
      <SubmitButton size="large">{t("import")}</SubmitButton>
    </ActionForm>
  );
}

function PhotoChoices({ spot }: { spot: ShownSpot }) {
  const t = useTranslations("partnerImport");
  const photos = spot.photos.map((photo, index) => ({ ...photo, number: index + 1 }));
  const [picked, setPicked] = useState(
    useTyped("photos")?.map(Number) ?? photos.slice(0, maxImportedPhotos).map(({ number }) => number),
  );
  const isFull = useHydrated() && picked.length >= maxImportedPhotos;
  const toggle = (number: number) =>
    setPicked(picked.includes(number) ? picked.filter((other) => other !== number) : [...picked, number]);

  return (
    <ChoiceGroup legend={t("pickPhotos", { max: maxImportedPhotos })}>
      {photos.map((photo) => (
        <label
          key={photo.number}
          className="relative cursor-pointer rounded-xl ring-accent ring-offset-2 ring-offset-canvas has-checked:ring-2 has-disabled:cursor-default"
        >
          <PartnerPhoto photo={photo} className="aspect-3/2">
            {photo.illustration && <IllustrationTag>{t("illustration")}</IllustrationTag>}
          </PartnerPhoto>
          <span className="absolute top-1.5 left-1.5 flex items-center gap-2 rounded-lg bg-surface px-2 py-1.5 text-sm font-semibold shadow-card">
            <input
              type="checkbox"
              name="photos"
              value={photo.number}
              checked={picked.includes(photo.number)}
              disabled={isFull && !picked.includes(photo.number)}
              onChange={() => toggle(photo.number)}
              className="size-5"
            />
            {t("photo", { number: photo.number })}
          </span>
        </label>
      ))}
    </ChoiceGroup>
  );
}
