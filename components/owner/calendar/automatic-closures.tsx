import { clsx } from "clsx";
import { CalendarSync, RefreshCw } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { formatDay, formatInstant } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import { calendarLimits } from "@/lib/owners/linked-calendars/limits";
import type { Holidays, LinkedCalendar } from "@/lib/owners/linked-calendars/view-calendars";
import { SpotFields } from "./spot-fields";

interface LinkedCalendarsProps {
  action: FormAction;
  calendars: LinkedCalendar[];
  /** The one that the page shows, if it shows one. */
  spotId?: string;
}

export function LinkedCalendarsCard({ action, calendars, spotId }: LinkedCalendarsProps) {
  const t = useTranslations("linkedCalendars");
  const language = useLocale();
  return (
    <Card id="linked" className="scroll-mt-20">
      <Section title={t("title")}>
        <p className="text-muted">{t("text", { minutes: calendarLimits.syncMinutes })}</p>
        {/* One form, so that it can still say that a calendar was removed. */}
        <ActionForm action={action} className="grid grid-cols-1 gap-4 empty:hidden">
          {calendars.map((calendar) => (
            <CalendarEntry key={calendar.id} calendar={calendar} />
          ))}
        </ActionForm>
        {calendars.length < calendarLimits.perOwner && (
          <ButtonLink
            href={pagePath(language, "/owner/calendar/link", { spot: spotId })}
            variant="secondary"
            className="max-sm:w-full"
          >
            <CalendarSync />
            {t("link")}
          </ButtonLink>
        )}
      </Section>
    </Card>
  );
}

function CalendarEntry({ calendar }: { calendar: LinkedCalendar }) {
  const t = useTranslations("linkedCalendars");
  const errors = useTranslations("errors.invalid_input");
  const language = useLocale();
  const { id, name, syncedAt, problem, spots } = calendar;
  return (
    <div className="space-y-3 border-y border-line py-4 not-last:border-b-0 not-last:pb-0">
      <div>
        <h3 className="font-bold">{name}</h3>
        <p className="text-sm text-muted">{t("lastSync", { when: formatInstant(syncedAt, language) })}</p>
      </div>
      <CalendarChoices calendar={calendar} />
      {spots.some(({ isLetByMonth }) => isLetByMonth) && (
        <p className="text-sm text-muted">{t("noNewMonthly")}</p>
      )}
      {problem && (
        <>
          <Notice tone="warning" title={t("failing")}>
            <p>{errors(`calendar_${problem}`, calendarLimits)}</p>
            <p>{t("staysClosed")}</p>
          </Notice>
          <SubmitButton name="reopened" value={id} variant="secondary" size="small">
            {t("reopen")}
          </SubmitButton>
        </>
      )}
      <div className="flex flex-wrap gap-2">
        <SubmitButton name="synced" value={id} variant="secondary" size="small" icon={<RefreshCw />}>
          {t("sync")}
        </SubmitButton>
        <ButtonLink
          href={pagePath(language, "/owner/calendar/link", { calendar: id })}
          prefetch={false}
          variant="secondary"
          size="small"
        >
          {t("change")}
        </ButtonLink>
      </div>
      <Disclosure title={t("removeTitle")}>
        <p className="text-sm text-muted">{t("removeText")}</p>
        <SubmitButton name="removed" value={id} variant="danger" size="small">
          {t("remove")}
        </SubmitButton>
      </Disclosure>
    </div>
  );
}

export function CalendarChoices({ calendar: { filter, spots } }: { calendar: LinkedCalendar }) {
  const t = useTranslations("linkedCalendars.chosen");
  return (
    <div>
      <p>{t(filter.counts, { words: filter.words.join(", ") })}</p>
      <p>{t("spots", { names: spots.map(({ name }) => name).join(", ") })}</p>
    </div>
  );
}

interface HolidaysProps {
  action: FormAction;
  holidays: Holidays;
  spots: { id: string }[];
}

export function HolidaysCard({
  action,
  holidays: { days, closedSpots, isLetByMonth },
  spots,
}: HolidaysProps) {
  const t = useTranslations();
  const language = useLocale();
  const isOn = closedSpots > 0;
  const dates = days.map((day) => formatDay(day, language, { day: "numeric", month: "long" }));
  return (
    <Card>
      <Section title={t("holidays.title")}>
        <p className="text-muted">{t("holidays.text", { days: dates.join(", ") })}</p>
        {isLetByMonth && <Notice tone="warning">{t("holidays.noNewMonthly")}</Notice>}
        <ActionForm action={action} className="grid gap-3">
          <SpotFields spots={spots} />
          <SubmitButton
            role="switch"
            aria-checked={isOn}
            name="closed"
            value={String(!isOn)}
            variant="secondary"
            className="sm:justify-self-start"
            icon={
              <span
                className={clsx(
                  "flex w-10 shrink-0 rounded-full p-0.5",
                  isOn ? "justify-end bg-accent" : "bg-muted",
                )}
              >
                <span className="size-5 rounded-full bg-surface" />
              </span>
            }
          >
            {t("holidays.switch")}
          </SubmitButton>
          {spots.length > 1 && (
            <p className="text-sm text-muted">
              {isOn && closedSpots < spots.length
                ? t("holidays.some", { closed: closedSpots, count: spots.length })
                : t("calendar.period.appliesTo", { count: spots.length })}
            </p>
          )}
        </ActionForm>
      </Section>
    </Card>
  );
}
