"use client";

import { CalendarClock, Plus, SunMoon, Trash2 } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { timeChoices } from "@/components/search/time-fields";
import { Button } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { addDays } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import type { WeekMask } from "@/lib/core/weekly-hours";
import { alwaysOpen } from "@/lib/core/weekly-hours";
import type { HourRule } from "@/lib/owners/listing/hour-rules";
import { notationOf, rulesOf, weekdays } from "@/lib/owners/listing/hour-rules";
import { ChoiceGroup, ChoiceTile } from "./choice-tile";

const workingDays: HourRule = { days: [0, 1, 2, 3, 4], start: "08:00", end: "18:00" };
const weekend: HourRule = { days: [5, 6], start: "00:00", end: "24:00" };

export function HoursFields({ hours = alwaysOpen }: { hours?: WeekMask }) {
  const t = useTranslations("listing");
  const [isAlways, setAlways] = useState(hours === alwaysOpen);
  const [rules, setRules] = useState(() =>
    (hours === alwaysOpen ? [workingDays] : rulesOf(hours)).map((rule, key) => ({ ...rule, key })),
  );
  const nextKey = (rules.at(-1)?.key ?? 0) + 1;

  return (
    <>
      <input type="hidden" name="opening_hours" value={isAlways ? "" : notationOf(rules)} />
      <ChoiceGroup legend={t("fields.opening_hours")}>
        <ChoiceTile
          type="radio"
          name="schedule"
          checked={isAlways}
          onChange={() => setAlways(true)}
          icon={SunMoon}
          label={t("hours.always")}
        />
        <ChoiceTile
          type="radio"
          name="schedule"
          checked={!isAlways}
          onChange={() => setAlways(false)}
          icon={CalendarClock}
          label={t("hours.fixed")}
        />
      </ChoiceGroup>
      {!isAlways && (
        <div className="grid grid-cols-1 gap-3">
          {rules.map((rule, index) => (
            <HourRuleCard
              key={rule.key}
              number={index + 1}
              rule={rule}
              onChange={(change) => setRules(rules.with(index, { ...rule, ...change }))}
              onRemove={rules.length > 1 ? () => setRules(rules.toSpliced(index, 1)) : undefined}
            />
          ))}
          <Button variant="secondary" onClick={() => setRules([...rules, { ...weekend, key: nextKey }])}>
            <Plus />
            {t("hours.add")}
          </Button>
          <p className="text-sm text-muted">{t("hours.wholeDays")}</p>
        </div>
      )}
    </>
  );
}

const aMonday = "2024-01-01";

interface HourRuleCardProps {
  number: number;
  rule: HourRule;
  onChange: (change: Partial<HourRule>) => void;
  onRemove?: () => void;
}

function HourRuleCard({ number, rule, onChange, onRemove }: HourRuleCardProps) {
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
            {timeChoices[`${side}_time`].map((time) => (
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
