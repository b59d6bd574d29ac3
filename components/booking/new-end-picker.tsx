import { useLocale, useTranslations } from "next-intl";
import { quarterHours } from "@/components/search/time-fields";
import { ButtonLink } from "@/components/ui/button";
import { SelectField } from "@/components/ui/fields";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import { addDays, type Day, daysBetween, hourMs } from "@/lib/core/brussels-time";
import { formatDay } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import { periodOf, type Stay, stayDuring } from "@/lib/core/stay";

export type NewEnd = Pick<Stay, "to" | "end_time">;

/** The stay's end, some hours later, or for whole days some days later. */
export function laterEnd(stay: Stay, count: number): NewEnd {
  if (!stay.end_time) return { to: addDays(stay.to, count), end_time: null };
  const { start, end } = periodOf(stay);
  const { to, end_time } = stayDuring({ start, end: new Date(end.getTime() + count * hourMs) });
  return { to, end_time };
}

interface NewEndPickerProps {
  pass: string;
  /** As it is booked. */
  stay: Stay;
  lastDay: Day;
  chosen: NewEnd;
  problem?: { detail: string; field?: string };
}

export function NewEndPicker({ pass, stay, lastDay, chosen, problem }: NewEndPickerProps) {
  const t = useTranslations("pass.extend");
  const language = useLocale();
  const pathTo = (end?: NewEnd) => pagePath(language, `/bookings/${pass}/extend`, end);
  const days = Array.from({ length: Math.max(0, daysBetween(stay.to, lastDay)) + 1 }, (_, count) =>
    addDays(stay.to, count),
  );
  const errorAt = (field: keyof NewEnd) => (problem?.field === field ? problem.detail : undefined);

  return (
    <div className="space-y-4">
      <div className="grid grid-cols-3 gap-2">
        {[1, 2, 3].map((count) => {
          const href = pathTo(laterEnd(stay, count));
          return (
            <ButtonLink
              key={count}
              href={href}
              prefetch={false}
              scroll={false}
              replace
              variant="secondary"
              size="small"
              aria-current={href === pathTo(chosen) || undefined}
              className="min-h-12 aria-[current]:border-accent aria-[current]:bg-accent-soft aria-[current]:ring-1 aria-[current]:ring-accent"
            >
              {t(stay.end_time ? "moreHours" : "moreDays", { count })}
            </ButtonLink>
          );
        })}
      </div>
      <QueryForm
        key={pathTo(chosen)}
        action={pathTo()}
        scroll={false}
        className="flex flex-wrap gap-x-2 gap-y-3 has-aria-invalid:grid"
      >
        <SelectField
          name="to"
          label={t("lastDay")}
          defaultValue={chosen.to}
          error={errorAt("to")}
          className="flex-2"
        >
          {days.map((day) => (
            <option key={day} value={day}>
              {formatDay(day, language)}
            </option>
          ))}
        </SelectField>
        {stay.end_time && (
          <SelectField
            name="end_time"
            label={t("endTime")}
            defaultValue={chosen.end_time ?? stay.end_time}
            error={errorAt("end_time")}
            className="flex-1"
          >
            {quarterHours.slice(1).map((time) => (
              <option key={time}>{time}</option>
            ))}
          </SelectField>
        )}
        <SubmitButton variant="secondary" className="w-full">
          {t("showPrice")}
        </SubmitButton>
      </QueryForm>
    </div>
  );
}
