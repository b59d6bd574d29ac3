import { House, type LucideIcon, SquareParking, Tent, Warehouse } from "lucide-react";
import { useTranslations } from "next-intl";
import { featureIcons } from "@/components/spot/spot-facts";
import { TextField } from "@/components/ui/fields";
import { type SpotType, spotFeatures, spotTypes } from "@/lib/core/spot";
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
