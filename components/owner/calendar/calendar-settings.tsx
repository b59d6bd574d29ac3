import { CalendarPlus } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { FormAction } from "@/components/ui/action-form";
import { ActionForm } from "@/components/ui/action-form";
import { buttonClasses } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CopyableAddress } from "@/components/ui/copyable-address";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField } from "@/components/ui/fields";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { minutesPerDay } from "@/lib/core/brussels-time";
import { noticeChoices } from "@/lib/listings/listing";
import type { CalendarSpot } from "@/lib/owners/calendar/view-calendar";
import { SpotFields } from "./spot-fields";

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

export function FeedCard({ link, action }: { link?: string; action: FormAction }) {
  const t = useTranslations("calendar.feed");
  return (
    <Card>
      <Section title={t("title")}>
        <p className="text-muted">{t("text")}</p>
        {link && (
          <>
            <CopyableAddress key={link} url={link} label={t("label")} compact />
            <a
              href={link.replace(/^https?/, "webcal")}
              className={buttonClasses({ variant: "secondary", className: "max-sm:w-full" })}
            >
              <CalendarPlus />
              {t("subscribe")}
            </a>
          </>
        )}
        <ActionForm action={action} className="grid gap-3">
          {link ? (
            <Disclosure title={t("manage")}>
              <p className="text-sm text-muted">{t("private")}</p>
              <div className="flex flex-wrap gap-2">
                <SubmitButton name="intent" value="renew" variant="secondary" size="small">
                  {t("renew")}
                </SubmitButton>
                <SubmitButton name="intent" value="remove" variant="danger" size="small">
                  {t("remove")}
                </SubmitButton>
              </div>
            </Disclosure>
          ) : (
            <SubmitButton variant="secondary" className="sm:justify-self-start">
              {t("create")}
            </SubmitButton>
          )}
        </ActionForm>
      </Section>
    </Card>
  );
}
