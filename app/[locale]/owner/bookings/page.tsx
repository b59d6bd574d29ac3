import { CalendarCheck } from "lucide-react";
import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { BookingList } from "@/components/owner/booking-list";
import { BookingSearch } from "@/components/owner/booking-search";
import { Pager } from "@/components/owner/pager";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { pagePath } from "@/lib/core/links";
import { listOwnerBookings } from "@/lib/owners/calendar/owner-bookings";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { withNotFound } from "@/lib/web/with-not-found";

const path = "/owner/bookings";

export async function generateMetadata({ searchParams }: { searchParams: SearchParams }): Promise<Metadata> {
  const [t, { past, query }] = await Promise.all([getTranslations("ownerBookings"), readQuery(searchParams)]);
  if (query?.trim()) return { title: t("search.title") };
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
  const wanted = query.query?.trim() || undefined;
  const kept = { spot, closed, past, query: wanted };
  const actor = await requireUser(pagePath(undefined, path, kept));
  const { bookings, count, spotName, page, pages } = await listOwnerBookings(appContext(), {
    actor,
    spot_id: spot,
    closed,
    past,
    query: wanted,
    page: query.page,
  });
  const calendar = pagePath(language, "/owner/calendar", { spot, day: closed });
  const otherList = !closed && (
    <ButtonLink href={pagePath(language, path, { spot, past: past ? undefined : "1" })} variant="secondary">
      {t(past ? "title" : "past.title")}
    </ButtonLink>
  );

  const pager = <Pager page={page} pages={pages} path={path} query={kept} />;

  if (wanted) {
    return (
      <Page width="medium">
        <PageHeading title={t("search.title")} description={spotName} />
        <BookingSearch spot={spot} query={wanted} />
        {count > 0 ? <BookingList bookings={bookings} /> : <Notice>{t("search.none")}</Notice>}
        {pager}
        <ButtonLink href={pagePath(language, path, { spot })} variant="secondary">
          {t("title")}
        </ButtonLink>
      </Page>
    );
  }
  if (count === 0) {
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
      {pages > 1 && <BookingSearch spot={spot} />}
      <BookingList bookings={bookings} />
      {pager}
      {closed && (
        <ButtonLink href={calendar} className="max-sm:w-full">
          {t("closed.keep", { count })}
        </ButtonLink>
      )}
    </Page>
  );
}

export default withNotFound(OwnerBookingsPage);
