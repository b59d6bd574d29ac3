import { useTranslations } from "next-intl";
import type { ComponentProps } from "react";
import { TextField } from "@/components/ui/fields";
import { daysBetween } from "@/lib/core/brussels-time";
import type { StayCalendar } from "./stay-calendar";

/** Stands in for the calendar when the connection is lost before its script has come. */
export function DayFields({ days, today, onChange }: ComponentProps<typeof StayCalendar>) {
  const t = useTranslations("searchForm");
  return (
    <div className="grid grid-cols-2 items-end gap-3">
      <TextField
        type="date"
        name="from"
        label={t("from")}
        min={today}
        value={days.from}
        onChange={({ target: { value: from } }) =>
          from && onChange({ from, to: daysBetween(from, days.to) > 0 ? days.to : from })
        }
      />
      <TextField
        type="date"
        name="to"
        label={t("to")}
        min={days.from}
        value={days.to}
        onChange={({ target }) => onChange({ ...days, to: target.value || days.from })}
      />
    </div>
  );
}
