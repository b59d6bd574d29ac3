import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatMoney } from "@/lib/core/money";
import type { CalendarView } from "@/lib/owners/calendar/view-calendar";
import { SpotFields } from "./spot-fields";

/** Gives the chosen day, or a range, an event price, or takes it off again. */
export function DatePriceForm({ action, view }: { action: FormAction; view: CalendarView }) {
  const t = useTranslations("calendar");
  const language = useLocale();
  const { day, spots } = view.chosen;
  const priced = spots.filter(({ datePrice }) => datePrice !== undefined).length;
  const shared = view.month.find((other) => other.day === day)?.datePrice;
  const title =
    typeof shared === "number"
      ? t("price.set", { amount: formatMoney(shared, language) })
      : t(priced > 0 ? "price.some" : "price.title", { count: priced });

  return (
    <Disclosure title={title}>
      <ActionForm action={action} className="grid gap-4">
        <SpotFields spots={spots} />
        <TextField
          name="day_price"
          label={t("price.label")}
          hint={t("price.hint")}
          inputMode="decimal"
          autoComplete="off"
          required
        />
        <div className="grid gap-3 min-[25rem]:grid-cols-2">
          {(["from", "to"] as const).map((name) => (
            <TextField
              key={name}
              type="date"
              name={name}
              label={t(`period.${name}`)}
              defaultValue={day}
              min={view.today}
              max={view.lastDay}
              required
            />
          ))}
        </div>
        {spots.length > 1 && (
          <p className="text-sm text-muted">{t("period.appliesTo", { count: spots.length })}</p>
        )}
        <SubmitButton>{t("price.save")}</SubmitButton>
        {priced > 0 && (
          <SubmitButton name="intent" value="remove" variant="secondary" formNoValidate>
            {t("price.remove")}
          </SubmitButton>
        )}
      </ActionForm>
    </Disclosure>
  );
}
