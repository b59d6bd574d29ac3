import { useTranslations } from "next-intl";
import { TextArea, TextField } from "@/components/ui/fields";
import { listingLimits } from "@/lib/listings/listing";
import type { StepValues } from "@/lib/owners/listing/steps";

export function TextFields({ answers: { name, description, type, city = "" } }: { answers: StepValues }) {
  const t = useTranslations();
  return (
    <>
      <TextField
        name="name"
        label={t("listing.fields.name")}
        hint={t("listing.hints.name")}
        defaultValue={
          name ?? t("listing.suggestedName", { type: t(`spotTypes.${type ?? "driveway"}`), city })
        }
        maxLength={listingLimits.name}
        autoComplete="off"
        required
      />
      <TextArea
        name="description"
        label={t("listing.fields.description")}
        hint={t("listing.hints.description")}
        defaultValue={description ?? ""}
      />
    </>
  );
}
