import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { BookingList } from "@/components/owner/booking-list";
import { CalendarChoices } from "@/components/owner/calendar/automatic-closures";
import { Pager } from "@/components/owner/pager";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { StayText } from "@/components/ui/stay-text";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import type { Stay } from "@/lib/core/stay";
import { viewPreview } from "@/lib/owners/linked-calendars/view-calendars";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { currentActor, requireUser } from "@/lib/web/session";
import { titleIfFound, withNotFound } from "@/lib/web/with-not-found";
import { saveCalendarAction } from "../actions";

const shownAtOnce = 8;
const maxListed = 400;

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const [t, actor, { id }] = await Promise.all([getTranslations("linkedCalendars"), currentActor(), params]);
  return titleIfFound(t("preview.title"), viewPreview(appContext(), { actor, calendar_id: id }));
}

async function CalendarPreviewPage({ params, searchParams }: Props) {
  const [t, language, { id }] = await Promise.all([getTranslations("linkedCalendars"), getLocale(), params]);
  const path = `/owner/calendar/link/${encodeURIComponent(id)}`;
  const [actor, { page }] = await Promise.all([requireUser(path), readQuery(searchParams)]);
  const preview = await viewPreview(appContext(), { actor, calendar_id: id, page });
  if (!preview) redirect(`${pagePath(language, "/owner/calendar")}#linked`);
  const { closures, affected, spots, isChange } = preview;

  return (
    <Page width="narrow">
      <PageHeading title={t("preview.title")} description={t("preview.intro", { name: preview.name })} />
      <CalendarChoices calendar={preview} />
      {closures.length === 0 ? (
        <Notice>{t("preview.nothing")}</Notice>
      ) : (
        <Section title={t("preview.closes", { count: closures.length })}>
          <ClosureList closures={closures.slice(0, shownAtOnce)} />
          {closures.length > shownAtOnce && (
            <Disclosure title={t("more", { count: closures.length - shownAtOnce })}>
              <ClosureList closures={closures.slice(shownAtOnce, maxListed)} />
              {closures.length > maxListed && <p>{t("more", { count: closures.length - maxListed })}</p>}
            </Disclosure>
          )}
        </Section>
      )}
      {spots.some(({ isLetByMonth }) => isLetByMonth) && <Notice tone="warning">{t("noNewMonthly")}</Notice>}
      {affected.count > 0 && (
        <Section id="affected" title={t("preview.affected")}>
          <BookingList bookings={affected.bookings} />
          <Pager page={affected.page} pages={affected.pages} path={path} anchor="affected" />
          {preview.affectsMonthly && <p className="text-muted">{t("monthlyKeeps")}</p>}
        </Section>
      )}
      <ActionForm action={saveCalendarAction} className="grid gap-3">
        <HiddenFields values={{ calendar_id: preview.id }} />
        <SubmitButton>{t(isChange ? "preview.saveChange" : "preview.save")}</SubmitButton>
        <ButtonLink
          href={pagePath(language, "/owner/calendar/link", { calendar: preview.id })}
          prefetch={false}
          variant="secondary"
        >
          {t("preview.change")}
        </ButtonLink>
      </ActionForm>
    </Page>
  );
}

function ClosureList({ closures }: { closures: Stay[] }) {
  return (
    <ul className="divide-y divide-line">
      {closures.map((closure) => (
        <li key={`${closure.from} ${closure.start_time}`} className="py-2">
          <StayText stay={closure} />
        </li>
      ))}
    </ul>
  );
}

export default withNotFound(CalendarPreviewPage);
