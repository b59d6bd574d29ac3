import { useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/disclosure";
import { Checkbox, TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { eventChoices, maxWordsLength } from "@/lib/owners/linked-calendars/event-filter";
import type { LinkableSpot, LinkedCalendar } from "@/lib/owners/linked-calendars/view-calendars";

const providers = ["Google", "Outlook", "Apple"] as const;

interface LinkCalendarFormProps {
  action: FormAction;
  /** The one that she is changing. */
  calendar?: LinkedCalendar;
  choices: (LinkableSpot & { isChosen: boolean })[];
}

export function LinkCalendarForm({ action, calendar, choices }: LinkCalendarFormProps) {
  const t = useTranslations("linkedCalendars.form");
  const isNameShared = (name: string) => choices.filter((other) => other.name === name).length > 1;
  return (
    <ActionForm action={action} className="grid grid-cols-1 gap-6">
      <HiddenFields values={{ calendar_id: calendar?.id }} />
      <div className="space-y-3">
        <TextField
          name="address"
          label={t("address")}
          hint={calendar ? t("keepAddress", { name: calendar.name }) : t("addressHint")}
          inputMode="url"
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          required={!calendar}
        />
        <Disclosure title={t("where")}>
          <dl className="space-y-3">
            {providers.map((provider) => (
              <div key={provider}>
                <dt className="font-semibold">{provider}</dt>
                <dd className="text-muted">{t(provider)}</dd>
              </div>
            ))}
          </dl>
        </Disclosure>
      </div>
      <fieldset>
        <legend className="mb-1 font-bold">{t("spots")}</legend>
        {choices.map(({ id, name, reference, isChosen }) => (
          <Checkbox
            key={id}
            name="spot_id"
            value={id}
            label={isNameShared(name) ? `${name} (${reference})` : name}
            defaultChecked={isChosen}
          />
        ))}
      </fieldset>
      <fieldset className="space-y-1">
        <legend className="font-bold">{t("counts")}</legend>
        {eventChoices.map((choice) => (
          <Checkbox
            key={choice}
            type="radio"
            name="counts"
            value={choice}
            label={t(choice)}
            hint={choice === "busy" && t("busyHint")}
            defaultChecked={choice === (calendar?.filter.counts ?? "all")}
          />
        ))}
        <TextField
          name="words"
          label={t("wordsLabel")}
          hint={t("wordsHint")}
          maxLength={maxWordsLength}
          defaultValue={calendar?.filter.words.join(", ")}
          className="pl-8"
        />
      </fieldset>
      <SubmitButton>{t("submit")}</SubmitButton>
    </ActionForm>
  );
}
