import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { Checkbox, SelectField, TextField } from "@/components/ui/fields";
import { type Day, daysBetween, isDay } from "@/lib/core/brussels-time";
import { formatDays } from "@/lib/core/format-stay";
import { lastDayOfWeeks } from "@/lib/core/repeat";
import { type Stay, stayLimits } from "@/lib/core/stay";

interface RecurringDaysProps {
  draft: Stay;
  today: Day;
  onChange: (change: Partial<Stay>) => void;
}

const weekCounts = Array.from({ length: Math.floor(stayLimits.maxDaysAhead / 7) }, (_, index) => index + 1);

/** 0 where the days make no whole number of weeks. */
const weeksBetween = (from: Day, to: Day) =>
  weekCounts.find((weeks) => 7 * weeks === daysBetween(from, to) + 1) ?? 0;

/** The first day of a recurring stay, and the end of a weekly one. They belong to no form, so Enter sends none. */
export function RecurringDays({ draft, today, onChange }: RecurringDaysProps) {
  const t = useTranslations("searchForm");
  const language = useLocale();
  const [weeks, setWeeks] = useState(weeksBetween(draft.from, draft.to));
  const [leftOut] = useState(draft.except);
  const lasting = (from: Day, count: number) =>
    onChange({ from, to: count && isDay(from) ? lastDayOfWeeks(from, count) : draft.to });

  return (
    <div className="grid grid-cols-2 items-end gap-3">
      <TextField
        type="date"
        form=""
        name="from"
        label={t("from")}
        min={today}
        value={draft.from}
        onChange={({ target }) => lasting(target.value, weeks)}
        className="col-span-2"
      />
      {!draft.monthly && (
        <>
          <SelectField
            name="weeks"
            label={t("length")}
            value={weeks}
            onChange={({ target }) => {
              setWeeks(Number(target.value));
              lasting(draft.from, Number(target.value));
            }}
          >
            {weeks === 0 && <option value={0}>–</option>}
            {weekCounts.map((count) => (
              <option key={count} value={count}>
                {t("weeks", { count })}
              </option>
            ))}
          </SelectField>
          <TextField
            type="date"
            form=""
            name="to"
            label={t("lastDay")}
            min={draft.from}
            value={draft.to}
            onChange={({ target }) => {
              setWeeks(weeksBetween(draft.from, target.value));
              onChange({ to: target.value });
            }}
          />
        </>
      )}
      {leftOut && (
        <Checkbox
          form=""
          name="except"
          label={t("except", { days: formatDays(leftOut, language) })}
          checked={Boolean(draft.except)}
          onChange={({ target }) => onChange({ except: target.checked ? leftOut : undefined })}
          className="col-span-2"
        />
      )}
    </div>
  );
}
