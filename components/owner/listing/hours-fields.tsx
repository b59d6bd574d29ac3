"use client";

import { CalendarClock, Plus, SunMoon } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { alwaysOpen, type WeekMask } from "@/lib/core/weekly-hours";
import { type HourRule, notationOf, rulesOf } from "@/lib/owners/listing/hour-rules";
import { ChoiceGroup, ChoiceTile } from "./choice-tile";
import { HourRuleCard } from "./hour-rule-card";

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
