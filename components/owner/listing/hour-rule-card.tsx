import { Trash2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { addDays, minutesPerDay, timeOf } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { stayLimits } from "@/lib/core/stay";
import { type HourRule, weekdays } from "@/lib/owners/listing/hour-rules";

const aMonday = "2024-01-01";
const { stepMinutes } = stayLimits;
const times = Array.from({ length: minutesPerDay / stepMinutes + 1 }, (_, step) =>
  timeOf(step * stepMinutes),
);
const choices = { start: times.slice(0, -1), end: times.slice(1) };

interface HourRuleCardProps {
  number: number;
  rule: HourRule;
  onChange: (change: Partial<HourRule>) => void;
  onRemove?: () => void;
}

export function HourRuleCard({ number, rule, onChange, onRemove }: HourRuleCardProps) {
  const t = useTranslations("listing.hours");
  const language = useLocale();
  const toggle = (day: number) =>
    onChange({
      days: rule.days.includes(day) ? rule.days.filter((other) => other !== day) : [...rule.days, day],
    });

  return (
    <fieldset
      aria-label={t("rule", { number })}
      className="min-w-0 space-y-4 rounded-2xl border border-line p-3 sm:p-4"
    >
      <div className="grid grid-cols-7 gap-1">
        {weekdays.map((day) => {
          const name = formatDay(addDays(aMonday, day), language, { weekday: "long" });
          return (
            <button
              key={day}
              type="button"
              aria-label={name}
              aria-pressed={rule.days.includes(day)}
              onClick={() => toggle(day)}
              className="h-11 rounded-xl border border-line-strong text-sm font-semibold capitalize aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-on-accent"
            >
              {name.slice(0, 2)}
            </button>
          );
        })}
      </div>
      <div className="grid grid-cols-2 gap-2.5">
        {(["start", "end"] as const).map((side) => (
          <SelectField
            key={side}
            name={side}
            label={t(side)}
            hint={side === "end" && rule.end <= rule.start && t("nextDay")}
            value={rule[side]}
            onChange={({ target }) => onChange({ [side]: target.value })}
          >
            {choices[side].map((time) => (
              <option key={time}>{time}</option>
            ))}
          </SelectField>
        ))}
      </div>
      {onRemove && (
        <Button variant="quiet" size="small" onClick={onRemove}>
          <Trash2 />
          {t("remove")}
        </Button>
      )}
    </fieldset>
  );
}
