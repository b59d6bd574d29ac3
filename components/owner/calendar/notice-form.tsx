import { useFormatter, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { SelectField } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { minutesPerDay } from "@/lib/core/brussels-time";
import { noticeChoices } from "@/lib/owners/calendar/calendar-limits";
import type { CalendarSpot } from "@/lib/owners/calendar/view-calendar";
import { SpotFields } from "./closure-button";

const units = [
  ["day", minutesPerDay],
  ["hour", 60],
] as const;

export function NoticeForm({ action, spots }: { action: FormAction; spots: CalendarSpot[] }) {
  const t = useTranslations("calendar");
  const format = useFormatter();
  const [current, ...others] = new Set(spots.map(({ noticeMinutes }) => noticeMinutes));

  function inWords(minutes: number): string {
    const [unit, size] = units.find(([, length]) => minutes >= length) ?? ["minute", 1];
    return format.number(minutes / size, { style: "unit", unit, unitDisplay: "long" });
  }

  return (
    <Card>
      <Section title={t("notice.title")}>
        <ActionForm action={action} className="grid gap-4">
          <SpotFields spots={spots} />
          <SelectField
            name="notice_minutes"
            label={t("notice.label")}
            hint={spots.length > 1 ? t("period.appliesTo", { count: spots.length }) : t("notice.hint")}
            defaultValue={others.length > 0 ? "" : current}
            required
          >
            {others.length > 0 && <option value="">{t("notice.mixed")}</option>}
            {noticeChoices.map((minutes) => (
              <option key={minutes} value={minutes}>
                {minutes === 0 ? t("notice.none") : inWords(minutes)}
              </option>
            ))}
          </SelectField>
          <SubmitButton variant="secondary" className="sm:justify-self-start">
            {t("notice.save")}
          </SubmitButton>
        </ActionForm>
      </Section>
    </Card>
  );
}
