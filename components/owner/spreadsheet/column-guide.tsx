import { useTranslations } from "next-intl";
import { Disclosure } from "@/components/ui/disclosure";
import { spotFeatures, spotTypes } from "@/lib/core/spot";
import { requiredFields } from "@/lib/listings/listing";

export function ColumnGuide() {
  const t = useTranslations("spreadsheet.guide");
  const rows = [
    [requiredFields.join(", "), t("required")],
    ["reference", t("reference")],
    ["latitude, longitude", t("point")],
    ["day_price, hour_price, weekend_price, week_price", t("prices")],
    ["opening_hours", t("hours")],
    ["max_length_cm, max_width_cm, max_height_cm", t("sizes")],
    ["type", t("type", { choices: spotTypes.join(", ") })],
    ["features", t("features", { choices: spotFeatures.join(", ") })],
    ["house_number, directions, access_code", t("private")],
  ];
  return (
    <Disclosure title={t("title")}>
      <dl className="space-y-3 text-[0.9375rem]">
        {rows.map(([columns, text]) => (
          <div key={columns}>
            <dt translate="no" className="font-semibold">
              {columns}
            </dt>
            <dd className="text-muted">{text}</dd>
          </div>
        ))}
      </dl>
      <p className="text-[0.9375rem]">{t("kept")}</p>
    </Disclosure>
  );
}
