import { useLocale, useTranslations } from "next-intl";
import { Rows } from "@/components/ui/rows";
import { addDays } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { readOpeningHours } from "@/lib/core/typed-hours";
import { rangesByWeekday } from "@/lib/core/weekly-hours";

const aMonday = "2024-01-01";

export function OpeningHours({ notation }: { notation: string | null }) {
  const t = useTranslations("spot.hours");
  const language = useLocale();
  const week = notation && readOpeningHours(notation);
  if (!week) return <p>{t("always")}</p>;

  const rows = rangesByWeekday(week).map((ranges, weekday) => {
    const hours = ranges.map(({ start, end }) => `${start}–${end}`).join(", ");
    return {
      label: formatDay(addDays(aMonday, weekday), language, { weekday: "long" }),
      value: hours === "00:00–24:00" ? t("allDay") : hours || t("closed"),
    };
  });
  return <Rows rows={rows} className="max-w-sm" />;
}
