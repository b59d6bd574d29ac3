import type { LucideIcon } from "lucide-react";
import { House, SquareParking, Tent, Warehouse } from "lucide-react";
import { useTranslations } from "next-intl";
import { featureIcons } from "@/components/spot/spot-facts";
import { TextArea, TextField } from "@/components/ui/fields";
import type { SpotType } from "@/lib/core/spot";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { terms } from "@/lib/core/terms";
import { listingLimits } from "@/lib/listings/listing";
import type { StepValues } from "@/lib/owners/listing/steps";
import { ChoiceGroup, ChoiceTile } from "./choice-tile";

const typeIcons: Record<SpotType, LucideIcon> = {
  driveway: House,
  garage: Warehouse,
  carport: Tent,
  lot: SquareParking,
};

const sizeLimits = ["max_height_cm", "max_length_cm", "max_width_cm"] as const;

export function SpaceFields({ answers }: { answers: StepValues }) {
  const t = useTranslations();
  return (
    <>
      <ChoiceGroup legend={t("listing.fields.type")}>
        {spotTypes.map((type) => (
          <ChoiceTile
            key={type}
            type="radio"
            name="type"
            value={type}
            defaultChecked={type === (answers.type ?? "driveway")}
            icon={typeIcons[type]}
            label={t(`spotTypes.${type}`)}
          />
        ))}
      </ChoiceGroup>
      <div className="grid grid-cols-2 gap-2.5">
        <TextField
          name="spaces"
          label={t("listing.fields.spaces")}
          hint={t("listing.hints.spaces")}
          inputMode="numeric"
          defaultValue={answers.spaces ?? 1}
          required
        />
        {sizeLimits.map((name) => (
          <TextField
            key={name}
            name={name}
            label={t(`listing.fields.${name}`)}
            hint={t(`listing.hints.${name}`)}
            inputMode="numeric"
            defaultValue={answers[name] ?? ""}
          />
        ))}
      </div>
      <ChoiceGroup legend={t("listing.fields.features")}>
        {spotFeatures.map((feature) => (
          <ChoiceTile
            key={feature}
            type="checkbox"
            name="features"
            value={feature}
            defaultChecked={answers.features?.includes(feature)}
            icon={featureIcons[feature]}
            label={t(`spotFeatures.${feature}`)}
          />
        ))}
      </ChoiceGroup>
    </>
  );
}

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

export function AccessFields({ answers }: { answers: StepValues }) {
  const t = useTranslations("listing");
  return (
    <>
      <TextArea
        name="directions"
        label={t("fields.directions")}
        hint={t("hints.directions")}
        defaultValue={answers.directions ?? ""}
      />
      <TextField
        name="access_code"
        label={t("fields.access_code")}
        hint={t("hints.access_code", { hours: terms.codeHoursBeforeStart, grace: terms.graceHoursAfterEnd })}
        defaultValue={answers.access_code ?? ""}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
      />
    </>
  );
}
