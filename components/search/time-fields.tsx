import { useTranslations } from "next-intl";
import { SelectField } from "@/components/ui/fields";
import { minutesPerDay, type Time, timeOf } from "@/lib/core/brussels-time";
import { type Stay, stayLimits } from "@/lib/core/stay";

export type Hours = Pick<Stay, "start_time" | "end_time">;

const { stepMinutes } = stayLimits;
export const quarterHours = Array.from({ length: minutesPerDay / stepMinutes + 1 }, (_, index) =>
  timeOf(index * stepMinutes),
);
const choices: [keyof Hours, Time[]][] = [
  ["start_time", quarterHours.slice(0, -1)],
  ["end_time", quarterHours.slice(1)],
];

interface TimeFieldsProps {
  hours: Hours;
  /** Offers whole days as a choice. */
  optional?: boolean;
  onChange?: (change: Partial<Hours>) => void;
}

/** Arrival and departure, as two cells for the caller's grid. */
export function TimeFields({ hours, optional, onChange }: TimeFieldsProps) {
  const t = useTranslations("searchForm");
  return choices.map(([name, times]) => (
    <SelectField
      key={name}
      name={name}
      label={t(name)}
      {...(onChange
        ? { value: hours[name] ?? "", onChange: (event) => onChange({ [name]: event.target.value }) }
        : { defaultValue: hours[name] ?? "" })}
    >
      {(optional || !times.includes(hours[name] ?? "")) && <option value="">–</option>}
      {times.map((time) => (
        <option key={time}>{time}</option>
      ))}
    </SelectField>
  ));
}
