import { getFormatter, getTranslations } from "next-intl/server";
import { StatusBadge } from "@/components/owner/status-badge";
import { BookingList } from "@/components/staff/booking-list";
import { ActionLink, BackLink } from "@/components/staff/links";
import { Moment } from "@/components/staff/moment";
import { MailLink } from "@/components/staff/panel";
import { ReviewList } from "@/components/staff/review-list";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { Rows } from "@/components/ui/rows";
import { appContext } from "@/lib/app-context";
import { listingFilePath } from "@/lib/core/links";
import { listRecentReviews } from "@/lib/staff/support/reviews";
import { viewListing } from "@/lib/staff/support/view-listing";
import type { SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { DoneNotice } from "../../actions/done-notice";

export const generateMetadata = tabTitle("listings");

async function ListingFilePage(props: { params: Promise<{ id: string }>; searchParams: SearchParams }) {
  const { id } = await props.params;
  const actor = await requireRole(listingFilePath(id), "support");
  const context = appContext();
  const { listing, rating, ownerEmail, suspension, bookings } = await viewListing(context, {
    actor,
    spot_id: id,
  });
  const on = { spot_id: listing.id };
  const reviews = await listRecentReviews(context, { actor, ...on });
  const [t, format] = await Promise.all([getTranslations("staff"), getFormatter()]);
  const average =
    rating && `${format.number(rating.average, { maximumFractionDigits: 1 })} (${rating.count})`;
  return (
    <Page className="*:max-w-3xl">
      <BackLink path="/staff/listings" />
      <DoneNotice searchParams={props.searchParams} />
      <PageHeading
        title={listing.name}
        description={`${listing.street}, ${listing.postcode} ${listing.city}`}
      >
        <StatusBadge status={listing.status} />
      </PageHeading>
      <Card className="space-y-4">
        {suspension && (
          <Notice tone="warning">
            <p>{suspension.reason}</p>
            <Moment at={suspension.suspendedAt} />
          </Notice>
        )}
        <Rows
          rows={[
            { label: t("booking.owner"), value: ownerEmail && <MailLink email={ownerEmail} /> },
            { label: t("listings.rating"), value: average ?? "–" },
          ]}
        />
        {suspension ? (
          <ActionLink name="reinstate_listing" on={on} />
        ) : (
          <ActionLink name="suspend_listing" on={on} variant="danger" />
        )}
      </Card>
      <Section title={t("listings.ahead", { count: bookings.length })}>
        <BookingList bookings={bookings} />
      </Section>
      {reviews.length > 0 && (
        <Section title={t("tabs.reviews")}>
          <ReviewList reviews={reviews} />
        </Section>
      )}
    </Page>
  );
}

export default withNotFound(ListingFilePage);
