import { useLocale, useTranslations } from "next-intl";
import { getFormatter, getTranslations } from "next-intl/server";
import { StatusBadge } from "@/components/owner/status-badge";
import { BookingList } from "@/components/staff/booking-list";
import { ActionLink, BackLink } from "@/components/staff/links";
import { PhoneLink, ReasonBadge, ReportList, SameAddressList } from "@/components/staff/listing-checks";
import { Moment } from "@/components/staff/moment";
import { MailLink, Panel } from "@/components/staff/panel";
import { ReviewList } from "@/components/staff/review-list";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading, Section } from "@/components/ui/page";
import { Rows } from "@/components/ui/rows";
import { appContext } from "@/lib/app-context";
import { fullAddress } from "@/lib/bookings/booked-place";
import { listingFilePath, spotPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { photoUrl } from "@/lib/listings/photos/photo-url";
import { listRecentReviews } from "@/lib/staff/support/reviews";
import { type ListingFile, viewListing } from "@/lib/staff/support/view-listing";
import type { SearchParams } from "@/lib/web/page-query";
import { requireRole, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { DoneNotice } from "../../actions/done-notice";

export const generateMetadata = tabTitle("listings");

async function ListingFilePage(props: { params: Promise<{ id: string }>; searchParams: SearchParams }) {
  const { id } = await props.params;
  const actor = await requireRole(listingFilePath(id), "support");
  const context = appContext();
  const file = await viewListing(context, { actor, spot_id: id });
  const { listing, rating, owner, toCheck, reports, sameAddress, suspension, bookings } = file;
  const on = { spot_id: listing.id };
  const reviews = await listRecentReviews(context, { actor, ...on });
  const [t, checks, format] = await Promise.all([
    getTranslations("staff"),
    getTranslations("listingChecks"),
    getFormatter(),
  ]);
  const average =
    rating && `${format.number(rating.average, { maximumFractionDigits: 1 })} (${rating.count})`;
  return (
    <Page className="*:max-w-3xl">
      <BackLink path="/staff/listings" />
      <DoneNotice searchParams={props.searchParams} />
      <PageHeading title={listing.name} description={fullAddress(listing)}>
        <StatusBadge status={listing.status} />
      </PageHeading>
      <Card className="space-y-4">
        {suspension && (
          <Notice tone="warning">
            <p>{suspension.reason}</p>
            <Moment at={suspension.suspendedAt} />
          </Notice>
        )}
        {toCheck.map((reason) => (
          <div key={reason} className="space-y-1">
            <ReasonBadge reason={reason} />
            <p className="text-sm text-muted">{checks(`advice.${reason}`)}</p>
          </div>
        ))}
        <Rows
          rows={[
            { label: t("booking.owner"), value: owner.name || checks("notGiven") },
            { label: checks("email"), value: <MailLink email={owner.email} /> },
            {
              label: checks("phone"),
              value: owner.phone ? <PhoneLink phone={owner.phone} /> : checks("notGiven"),
            },
            { label: checks("ownerSince"), value: <Moment at={owner.since} /> },
            { label: checks("listingCount"), value: format.number(owner.listingCount) },
            { label: t("listings.rating"), value: average ?? "–" },
          ]}
        />
        <div className="flex flex-wrap gap-2">
          {toCheck.length > 0 && <ActionLink name="confirm_listing" on={on} />}
          {suspension ? (
            <ActionLink name="reinstate_listing" on={on} />
          ) : (
            <ActionLink name="suspend_listing" on={on} variant="danger" />
          )}
        </div>
      </Card>
      {reports.length > 0 && (
        <Section title={checks("reports")}>
          <ReportList reports={reports} />
        </Section>
      )}
      {(sameAddress.length > 0 || toCheck.includes("shared_address")) && (
        <Section title={checks("sameAddress")}>
          {sameAddress.length === 0 && <p className="text-muted">{checks("noLongerShared")}</p>}
          <SameAddressList sameAddress={sameAddress} />
        </Section>
      )}
      <Offer {...file} />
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

function Offer({ listing, offer }: ListingFile) {
  const t = useTranslations();
  const language = useLocale();
  const { declaredAt, sourceUrl, status } = listing;
  return (
    <Panel title={t("listingChecks.offer")}>
      <div className="grid grid-cols-2 gap-2 empty:hidden sm:grid-cols-4">
        {offer.photoKeys.map((key, index) => (
          <a key={key} href={photoUrl(appContext().settings, key, 1280)}>
            <img
              src={photoUrl(appContext().settings, key, 320)}
              alt={t("listingChecks.photo", { number: index + 1 })}
              className="aspect-3/2 w-full rounded-xl bg-sunken object-cover"
            />
          </a>
        ))}
      </div>
      {offer.description && <p className="whitespace-pre-line">{offer.description}</p>}
      <Rows
        rows={[
          { label: t(`spotTypes.${offer.type}`), value: t("listingChecks.spaces", { count: offer.spaces }) },
          { label: t("spot.rates.day_price"), value: formatMoney(offer.dayPrice, language) },
          { label: t("listingChecks.listedSince"), value: <Moment at={offer.createdAt} /> },
          {
            label: t("listingChecks.declared"),
            value: declaredAt ? <Moment at={declaredAt} /> : t("listingChecks.notGiven"),
          },
          ...(sourceUrl
            ? [
                {
                  label: t("listingChecks.source"),
                  value: <span className="wrap-anywhere">{sourceUrl}</span>,
                },
              ]
            : []),
        ]}
      />
      {status === "published" && (
        <a href={spotPath(language, listing)} className="link inline-block py-1">
          {t("listingReport.mail.open")}
        </a>
      )}
    </Panel>
  );
}
