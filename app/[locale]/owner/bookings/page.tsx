import { CalendarCheck } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { BookingList } from "@/components/owner/calendar/booking-list";
import { Pager } from "@/components/owner/pager";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/context/app-context";
import { pagePath } from "@/lib/core/links";
import { listComingBookings } from "@/lib/owners/calendar/list-coming-bookings";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { withNotFound } from "@/lib/web/with-not-found";

const path = "/owner/bookings";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("ownerBookings"))("title") };
}

/** With `closed`, the day that she has just closed, it lists the bookings that lie in a closure. */
async function OwnerBookingsPage({ searchParams }: { searchParams: SearchParams }) {
  const [t, language, query] = await Promise.all([
    getTranslations("ownerBookings"),
    getLocale(),
    readQuery(searchParams),
  ]);
  const { spot, closed } = query;
  const actor = await requireUser(pagePath(undefined, path, { spot, closed }));
  const { bookings, spotName, page, pages } = await listComingBookings(appContext(), {
    actor,
    spot_id: spot,
    closed,
    page: query.page,
  });
  const calendar = pagePath(language, "/owner/calendar", { spot, day: closed });

  if (bookings.length === 0) {
    return (
      <Page>
        <EmptyState
          icon={CalendarCheck}
          heading="h1"
          title={t(closed ? "closed.none" : "empty.title")}
          description={!closed && t("empty.text")}
        >
          <ButtonLink href={calendar} variant="secondary">
            {t("toCalendar")}
          </ButtonLink>
        </EmptyState>
      </Page>
    );
  }
  return (
    <Page width="medium">
      <PageHeading
        title={t(closed ? "closed.title" : "title")}
        description={closed ? t("closed.text") : spotName}
      />
      <BookingList bookings={bookings} />
      <Pager page={page} pages={pages} path={path} query={{ spot, closed }} />
      {closed && (
        <ButtonLink href={calendar} className="max-sm:w-full">
          {t("closed.keep", { count: bookings.length })}
        </ButtonLink>
      )}
    </Page>
  );
}

export default withNotFound(OwnerBookingsPage);
