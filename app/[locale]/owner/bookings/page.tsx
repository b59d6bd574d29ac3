import { CalendarCheck } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { BookingList } from "@/components/owner/booking-list";
import { Pager } from "@/components/owner/pager";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { withNotFound } from "@/lib/web/with-not-found";

const path = "/owner/bookings";

export async function generateMetadata({ searchParams }: { searchParams: SearchParams }): Promise<Metadata> {
  const [t, { past }] = await Promise.all([getTranslations("ownerBookings"), readQuery(searchParams)]);
  return { title: t(past ? "past.title" : "title") };
}

/** With `closed`, the day that she has just closed, it lists the bookings that lie in a closure. */
async function OwnerBookingsPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, query] = await Promise.all([
    getTranslations("ownerBookings"),
    getLocale(),
    readQuery(searchParams),
  ]);
  const { spot, closed, past } = query;
  const actor = await requireUser(pagePath(undefined, path, { spot, closed, past }));
  const { bookings, spotName, page, pages } = await listOwnerBookings(appContext(), {
    actor,
    spot_id: spot,
    closed,
    past,
    page: query.page,
  });
  const calendar = pagePath(language, "/owner/calendar", { spot, day: closed });
  const otherList = !closed && (
    <ButtonLink href={pagePath(language, path, { spot, past: past ? undefined : "1" })} variant="secondary">
      {t(past ? "title" : "past.title")}
    </ButtonLink>
  );

  if (bookings.length === 0) {
    return (
      <Page>
        <EmptyState
          icon={CalendarCheck}
          heading="h1"
          title={closed ? t("closed.none") : t(past ? "past.none" : "empty.title")}
          description={!closed && !past && t("empty.text")}
        >
          <ButtonLink href={calendar} variant="secondary">
            {t("toCalendar")}
          </ButtonLink>
          {otherList}
        </EmptyState>
      </Page>
    );
  }
  return (
    <Page width="medium">
      <PageHeading
        title={closed ? t("closed.title") : t(past ? "past.title" : "title")}
        description={closed ? t("closed.text") : spotName}
      />
      {otherList}
      <BookingList bookings={bookings} />
      <Pager page={page} pages={pages} path={path} query={{ spot, closed, past }} />
      {closed && (
        <ButtonLink href={calendar} className="max-sm:w-full">
          {t("closed.keep", { count: bookings.length })}
        </ButtonLink>
      )}
    </Page>
  );
}

export default withNotFound(OwnerBookingsPage);
