import { useTranslations } from "next-intl";
import { quarterHours } from "@/components/search/time-fields";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, TextField } from "@/components/ui/fields";
import { SubmitButton } from "@/components/ui/submit-button";
import type { CalendarView } from "@/lib/owners/calendar/view-calendar";
import { SpotFields } from "./closure-button";

const ends = [
  { day: "from", time: "start_time", times: quarterHours.slice(0, -1), usual: "00:00" },
  { day: "to", time: "end_time", times: quarterHours.slice(1), usual: "24:00" },
] as const;

export function PeriodForm({ action, view }: { action: FormAction; view: CalendarView }) {
  const t = useTranslations("calendar.period");
  const { day: chosenDay, spots } = view.chosen;
  return (
    <Disclosure title={t("title")}>
      <ActionForm action={action} className="grid gap-4">
        <SpotFields spots={spots} />
        {ends.map(({ day, time, times, usual }) => (
          <div key={day} className="grid grid-cols-[minmax(0,1fr)_7rem] gap-3">
            <TextField
              type="date"
              name={day}
              label={t(day)}
              defaultValue={chosenDay}
              min={view.today}
              max={view.lastDay}
              required
            />
            <SelectField name={time} label={t(time)} defaultValue={usual}>
              {times.map((choice) => (
                <option key={choice}>{choice}</option>
              ))}
            </SelectField>
          </div>
        ))}
        {spots.length > 1 && <p className="text-sm text-muted">{t("appliesTo", { count: spots.length })}</p>}
        <div className="grid grid-cols-2 gap-3">
          <SubmitButton name="intent" value="close">
            {t("close")}
          </SubmitButton>
          <SubmitButton name="intent" value="reopen" variant="secondary">
            {t("reopen")}
          </SubmitButton>
        </div>
      </ActionForm>
    </Disclosure>
  );
}
