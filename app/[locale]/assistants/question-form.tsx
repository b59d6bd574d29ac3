import { useLocale, useTranslations } from "next-intl";
import type { FormEvent } from "react";
import { useState } from "react";
import { TimeFields } from "@/components/search/time-fields";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Checkbox, SelectField, TextField } from "@/components/ui/fields";
import { formatWeekday } from "@/lib/core/format-stay";
import { languages } from "@/lib/core/language";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { weekdayCodes } from "@/lib/core/stay";
import { presetNames, presetOf, vehiclePresets, vehicleSizes } from "@/lib/core/vehicle";
import { momentOf, moments, wishFields } from "./question";

interface Asked {
  asked: URLSearchParams;
}

/** Stands where an assistant has a model, and can ask all that the tool can. */
export function QuestionForm({ asked, onAsk }: Asked & { onAsk: (fields: URLSearchParams) => void }) {
  const t = useTranslations("assistants.demo");
  const [moment, setMoment] = useState<string>(momentOf(asked));
  const [arrivedWithWishes] = useState(wishFields.some((name) => asked.has(name)));
  const kept = (name: string) => ({ name, defaultValue: asked.get(name) ?? "" });

  function ask(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [name, String(value)]);
    onAsk(new URLSearchParams(fields.filter(([, value]) => value)));
  }

  return (
    // biome-ignore lint/correctness/noRestrictedElements: This form sends nothing itself.
    <form onSubmit={ask} className="grid grid-cols-2 items-end gap-3 sm:grid-cols-4">
      <TextField {...kept("destination")} label={t("destination")} className="col-span-2" required />
      <SelectField
        name="moment"
        label={t("when")}
        className="col-span-2"
        value={moment}
        onChange={(event) => setMoment(event.target.value)}
      >
        {moments.map((name) => (
          <option key={name} value={name}>
            {t(`moments.${name}`)}
          </option>
        ))}
      </SelectField>
      {moment === "other" && (
        <>
          <TextField {...kept("from")} type="date" label={t("fields.from")} required />
          <TextField {...kept("to")} type="date" label={t("fields.to")} />
          <TimeFields
            hours={{ start_time: asked.get("start_time"), end_time: asked.get("end_time") }}
            optional
          />
          <Recurrence asked={asked} />
        </>
      )}
      <div className="col-span-full">
        <Disclosure title={t("wishes")} open={arrivedWithWishes}>
          <Wishes asked={asked} />
        </Disclosure>
      </div>
      <Button type="submit" className="col-span-full sm:col-start-4">
        {t("ask")}
      </Button>
    </form>
  );
}

function Recurrence({ asked }: Asked) {
  const t = useTranslations("assistants.demo.fields");
  const language = useLocale();
  return (
    <fieldset className="col-span-full">
      <legend className="text-sm font-semibold">{t("weekdays")}</legend>
      <div className="flex flex-wrap gap-x-5">
        {weekdayCodes.map((code) => (
          <Checkbox
            key={code}
            name="weekdays"
            value={code}
            label={formatWeekday(code, language)}
            defaultChecked={asked.getAll("weekdays").includes(code)}
          />
        ))}
        <Checkbox name="monthly" value="true" label={t("monthly")} defaultChecked={asked.has("monthly")} />
      </div>
    </fieldset>
  );
}

function Wishes({ asked }: Asked) {
  const t = useTranslations();
  const locale = useLocale();
  const languageNames = new Intl.DisplayNames(locale, { type: "language" });
  const field = (name: "max_total" | "radius_km" | "sort" | "language") => ({
    name,
    label: t(`assistants.demo.fields.${name}`),
    defaultValue: asked.get(name) ?? "",
  });
  const choices = (name: "features" | "type", labels: [value: string, label: string][]) => (
    <fieldset>
      <legend className="text-sm font-semibold">{t(`assistants.demo.fields.${name}`)}</legend>
      <div className="flex flex-wrap gap-x-5">
        {labels.map(([value, label]) => (
          <Checkbox
            key={value}
            name={name}
            value={value}
            label={label}
            defaultChecked={asked.getAll(name).includes(value)}
          />
        ))}
      </div>
    </fieldset>
  );

  return (
    <>
      <VehicleFields asked={asked} />
      {choices(
        "features",
        spotFeatures.map((feature) => [feature, t(`spotFeatures.${feature}`)]),
      )}
      {choices(
        "type",
        spotTypes.map((type) => [type, t(`spotTypes.${type}`)]),
      )}
      <div className="grid grid-cols-2 items-end gap-3 sm:grid-cols-4">
        <TextField {...field("max_total")} inputMode="decimal" />
        <TextField {...field("radius_km")} inputMode="decimal" />
        <SelectField {...field("sort")}>
          <option value="">{t("filters.sort.distance")}</option>
          <option value="price">{t("filters.sort.price")}</option>
        </SelectField>
        <SelectField {...field("language")}>
          {languages.map((language) => (
            <option key={language} value={language === locale ? "" : language}>
              {languageNames.of(language)}
            </option>
          ))}
        </SelectField>
      </div>
    </>
  );
}

/** A kind of vehicle only fills in the sizes, as a model would. */
function VehicleFields({ asked }: Asked) {
  const t = useTranslations();
  const sizesBy = <Value,>(valueFor: (size: (typeof vehicleSizes)[number]) => Value) =>
    Object.fromEntries(vehicleSizes.map((size) => [size, valueFor(size)]));
  const [typed, setTyped] = useState(sizesBy((size) => asked.get(size) ?? ""));

  function choose(value: string) {
    const preset = presetNames.find((name) => name === value);
    setTyped(sizesBy((size) => (preset ? String(vehiclePresets[preset][size]) : "")));
  }

  return (
    <div className="grid grid-cols-2 items-end gap-3 sm:grid-cols-4">
      <SelectField
        name=""
        label={t("assistants.demo.fields.vehicle")}
        value={presetOf(sizesBy((size) => Number(typed[size]))) ?? ""}
        onChange={(event) => choose(event.target.value)}
      >
        <option value="">–</option>
        {presetNames.map((name) => (
          <option key={name} value={name}>
            {t(`vehicle.presets.${name}`)}
          </option>
        ))}
      </SelectField>
      {vehicleSizes.map((size) => (
        <TextField
          key={size}
          name={size}
          label={t(`assistants.demo.fields.${size}`)}
          inputMode="numeric"
          value={typed[size]}
          onChange={(event) => setTyped({ ...typed, [size]: event.target.value })}
        />
      ))}
    </div>
  );
}
