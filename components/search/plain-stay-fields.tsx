import { useLocale, useTranslations } from "next-intl";
import { Checkbox, TextField } from "@/components/ui/fields";
import { formatDays } from "@/lib/core/format-stay";
import { repeatOf, repeats, usualWeeks } from "@/lib/core/repeat";
import type { Stay } from "@/lib/core/stay";
import { TimeFields } from "./time-fields";
import { WeekdayToggles } from "./weekday-toggles";

const unlessOnce = "col-span-2 group-has-[[value=once]:checked]/stay:hidden";
const ifWeekly = "col-span-2 group-not-has-[[value=weekly]:checked]/stay:hidden";
const ifMonthly = "col-span-2 group-not-has-[[value=monthly]:checked]/stay:hidden";

/** A stay without JavaScript. Hidden fields are sent too, so `repeat` tells `requestedStay` which ones count. */
export function PlainStayFields({ stay }: { stay: Stay }) {
  const t = useTranslations("searchForm");
  const language = useLocale();
  return (
    <div className="group/stay hidden grid-cols-2 items-end gap-3 p-3 noscript:grid">
      <fieldset aria-label={t("repeat.label")} className="col-span-2 flex flex-wrap gap-x-5">
        {repeats.map((repeat) => (
          <Checkbox
            key={repeat}
            type="radio"
            name="repeat"
            value={repeat}
            label={t(`repeat.${repeat}`)}
            defaultChecked={repeat === repeatOf(stay)}
          />
        ))}
      </fieldset>
      <WeekdayToggles chosen={stay.weekdays ?? []} className={unlessOnce} />
      <p className={`${ifMonthly} text-sm text-muted`}>{t("plainMonthlyHint")}</p>
      <TextField
        type="date"
        name="from"
        label={t("from")}
        defaultValue={stay.from}
        className="max-sm:col-span-2"
      />
      <TextField
        type="date"
        name="to"
        label={t("to")}
        // Left empty for one day, so that changing the first day is enough.
        defaultValue={stay.to === stay.from && !stay.weekdays ? "" : stay.to}
        className="max-sm:col-span-2 group-has-[[value=monthly]:checked]/stay:hidden"
      />
      <p className={`${ifWeekly} text-sm text-muted`}>{t("plainWeeklyHint", { weeks: usualWeeks })}</p>
      <TimeFields hours={stay} optional />
      {stay.except && (
        <Checkbox
          name="except"
          value={stay.except.join()}
          label={t("except", { days: formatDays(stay.except, language) })}
          defaultChecked
          className={ifWeekly}
        />
      )}
    </div>
  );
}
