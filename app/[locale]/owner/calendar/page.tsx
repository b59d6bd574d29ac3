import { CalendarDays } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { HolidaysCard, LinkedCalendarsCard } from "@/components/owner/calendar/automatic-closures";
import { FeedCard, NoticeForm } from "@/components/owner/calendar/calendar-settings";
import { DayPanel } from "@/components/owner/calendar/day-panel";
import { MonthGrid } from "@/components/owner/calendar/month-grid";
import { SpotPicker } from "@/components/owner/calendar/spot-picker";
import { Pager } from "@/components/owner/pager";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { QueryForm } from "@/components/ui/query-form";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { findFeedLink } from "@/lib/owners/calendar/calendar-feed";
import { viewCalendar } from "@/lib/owners/calendar/view-calendar";
import { viewAutomaticClosures } from "@/lib/owners/linked-calendars/view-calendars";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { withNotFound } from "@/lib/web/with-not-found";
import {
  changeFeedAction,
  changePeriodAction,
  changePriceAction,
  setNoticeAction,
  setPeriodAction,
} from "./actions";
import { changeCalendarAction, setHolidaysAction } from "./link/actions";

const path = "/owner/calendar";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("navigation"))("calendar") };
}

async function CalendarPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, { spot, day, page, bookings_page }] = await Promise.all([
    getTranslations(),
    getLocale(),
    readQuery(searchParams),
  ]);
  const actor = await requireUser(pagePath(undefined, path, { spot, day }));
  const view = await viewCalendar(appContext(), { actor, spot_id: spot, day, page, bookings_page });
  const { choices, chosen } = view;
  const [first, second] = chosen.spots;
  if (!first) {
    return (
      <Page>
        <EmptyState
          icon={CalendarDays}
          heading="h1"
          title={t("calendar.empty.title")}
          description={t("calendar.empty.text")}
        >
          <ButtonLink href={pagePath(language, "/owner")}>{t("owner.pitch.start")}</ButtonLink>
        </EmptyState>
      </Page>
    );
  }
  const spotIds = chosen.spots.map(({ id }) => id);
  const { calendars, holidays } = await viewAutomaticClosures(appContext(), { actor, spotIds });
  const isChoice = choices.spots.length > 1 || choices.pages > 1;
  const isNameShared = (name: string) => choices.spots.filter((other) => other.name === name).length > 1;

  return (
    <Page className="max-sm:pt-5">
      <PageHeading title={t("navigation.calendar")} description={isChoice ? undefined : first.name} />
      {isChoice && (
        <QueryForm action={pagePath(language, path)} scroll={false} className="grid max-w-md gap-3">
          <HiddenFields values={{ day, page }} />
          <SpotPicker label={t("calendar.spot")} defaultValue={spot ?? ""}>
            <option value="">{t(choices.pages > 1 ? "calendar.pageOfSpots" : "calendar.allSpots")}</option>
            {choices.spots.map(({ id, name, reference }) => (
              <option key={id} value={id}>
                {isNameShared(name) ? `${name} (${reference})` : name}
              </option>
            ))}
          </SpotPicker>
          <noscript>
            <Button type="submit" variant="secondary" size="small">
              {t("calendar.show")}
            </Button>
          </noscript>
          <Pager page={choices.page} pages={choices.pages} path={path} query={{ day }} />
        </QueryForm>
      )}
      {!second && first.status !== "published" && <Notice tone="warning">{t("calendar.unpublished")}</Notice>}
      <div className="stale-while-busy grid grid-cols-1 items-start gap-x-12 gap-y-6 lg:grid-cols-[minmax(0,1fr)_26rem]">
        <MonthGrid view={view} pathOf={(to) => pagePath(language, path, { spot, page, day: to })} />
        <DayPanel
          key={`${spot} ${chosen.day}`}
          view={view}
          setPeriod={setPeriodAction}
          changePeriod={changePeriodAction}
          changePrice={changePriceAction}
        />
      </div>
      <div className="grid grid-cols-1 items-start gap-6 pt-4 md:grid-cols-2">
        <LinkedCalendarsCard action={changeCalendarAction} calendars={calendars} spotId={view.spotId} />
        <HolidaysCard
          key={`holidays ${spot}`}
          action={setHolidaysAction}
          holidays={holidays}
          spots={chosen.spots}
        />
        <NoticeForm key={spot} action={setNoticeAction} spots={chosen.spots} />
        <FeedCard link={await findFeedLink(appContext(), { actor })} action={changeFeedAction} />
      </div>
    </Page>
  );
}

export default withNotFound(CalendarPage);
