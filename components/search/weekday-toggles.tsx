import { useLocale, useTranslations } from "next-intl";
import { formatWeekday } from "@/lib/core/format-stay";
import { type Weekday, weekdayCodes } from "@/lib/core/stay";

interface WeekdayTogglesProps {
  chosen: Weekday[];
  /** Without it they are fields of the form around them. */
  onChange?: (chosen: Weekday[]) => void;
  className?: string;
}

export function WeekdayToggles({ chosen, onChange, className }: WeekdayTogglesProps) {
  const t = useTranslations("searchForm");
  const language = useLocale();
  const toggled = (code: Weekday) =>
    weekdayCodes.filter((other) => chosen.includes(other) !== (other === code));
  return (
    <fieldset className={className}>
      <legend className="mb-1.5 text-sm font-semibold">{t("weekdays")}</legend>
      <div className="grid grid-cols-7 gap-1">
        {weekdayCodes.map((code) => (
          <label key={code} className="weekday-toggle">
            <input
              type="checkbox"
              aria-label={formatWeekday(code, language, "long")}
              {...(onChange
                ? { form: "", checked: chosen.includes(code), onChange: () => onChange(toggled(code)) }
                : { name: "weekdays", value: code, defaultChecked: chosen.includes(code) })}
            />
            <span className="capitalize">{formatWeekday(code, language).slice(0, 2)}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
