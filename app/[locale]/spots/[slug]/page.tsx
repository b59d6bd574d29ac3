import { Flag, MapPin } from "lucide-react";
import type { Metadata } from "next";
import { useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { BookingBar } from "@/components/booking/booking-bar";
import { BookingForm } from "@/components/booking/booking-form";
import { EndedHoldNotice, OwnBookingNotice, OwnHoldNotice } from "@/components/booking/checkout-notices";
import { ForgetCompany } from "@/components/booking/company-fields";
import { VehicleChoice } from "@/components/search/vehicle-choice";
import { AreaMap } from "@/components/spot/area-map";
import { AvailabilityCalendar } from "@/components/spot/availability-calendar";
import { BookingPanel } from "@/components/spot/booking-panel";
import { nearbyPath } from "@/components/spot/not-available";
import { SpotDetails } from "@/components/spot/spot-details";
import { SpotFacts } from "@/components/spot/spot-facts";
import { SpotGallery } from "@/components/spot/spot-photo";
import { SpotRating } from "@/components/spot/spot-rating";
import { FitBadge, FitNotice } from "@/components/spot/vehicle-fit";
import { JsonLd } from "@/components/ui/json-ld";
import { JumpLink } from "@/components/ui/jump-link";
import { NotFound } from "@/components/ui/not-found";
import { Container, Section } from "@/components/ui/page";
import { StayText } from "@/components/ui/stay-text";
import { appContext } from "@/lib/app-context";
import { viewEndedHold, viewOwnBooking } from "@/lib/bookings/checkout/own-checkouts";
import { findKnownDriver } from "@/lib/bookings/known-driver";
import { spotIdOf, spotPath } from "@/lib/core/links";
import { formatMoney } from "@/lib/core/money";
import { withVehicle } from "@/lib/core/vehicle-query";
import type { PublicSpot } from "@/lib/listings/public-spot";
import { publicContext } from "@/lib/public-context";
import { carriedSearch } from "@/lib/search/search-input";
import {
  readBrowserId,
  readCheckoutToken,
  readDriverKey,
  readTypedDetails,
} from "@/lib/web/checkout-cookies";
import { ClientTexts } from "@/lib/web/client-texts";
import { keepPageWhileSame, secretOfThisAnswer } from "@/lib/web/keep-page";
import { setPageStatus } from "@/lib/web/next-internals";
import { pageMetadata, spotData } from "@/lib/web/page-metadata";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery, restOfStay, shownStay, stayNoteOf } from "@/lib/web/page-query";
import { isCompanyLeftOff, readRememberedCompany } from "@/lib/web/remembered-company";
import { readRememberedVehicle, vehicleIn } from "@/lib/web/remembered-vehicle";
import { checkOut, forgetMyCompany } from "../../checkout/actions";
import { setVehicle } from "../../search/actions";
import { loadSpot, readOffer } from "./read-offer";

interface SpotPageProps {
  params: Promise<{ slug: string }>;
  searchParams: SearchParams;
}

export async function generateMetadata({ params }: SpotPageProps): Promise<Metadata> {
  const [language, t, { slug }] = await Promise.all([getLocale(), getTranslations(), params]);
  const opened = await loadSpot(spotIdOf(slug), language);
  if (!opened) return { title: t("site.notFound"), robots: { index: false } };
  const spot = opened.details;
  const price = formatMoney(spot.day_price, language);
  const summary = t("spot.summary", { type: t(`spotTypes.${spot.type}`), address: spot.address, price });
  return pageMetadata({
    path: spotPath(undefined, spot),
    title: spot.name,
    description: [summary, spot.description].join(" ").trim(),
    imageUrl: spot.photos[0]?.large_url,
  });
}

export default async function SpotPage({ params, searchParams }: SpotPageProps) {
  const context = publicContext();
  const [language, query] = await Promise.all([getLocale(), readQuery(searchParams)]);
  const spotId = spotIdOf((await params).slug);
  const lastCheckout = { token: await readCheckoutToken(), spotId };
  // First, because it may give back the space.
  const ending = await viewEndedHold(appContext(), lastCheckout);
  const input = { spotId, query, language, browserId: await readBrowserId() };
  const data = await readOffer(input);
  if (!data) {
    setPageStatus(404);
    return <NotFound reason="spot" />;
  }
  keepPageWhileSame({ read: readOffer, input, data });
  const { spot, quote, error, hold, instead, calendar, reviews } = data;
  const bookable = quote?.available && !hold?.isProcessing ? quote : undefined;
  const now = context.clock.now();
  const [stay, search] = [shownStay(query, now), carriedSearch(query)];
  const booked = await viewOwnBooking(context, lastCheckout);
  const driver = await findKnownDriver(context, await readDriverKey());
  const remembered = await readRememberedVehicle();
  const vehicle = vehicleIn(query) ?? remembered;
  const company = await readRememberedCompany();
  const t = await getTranslations();

  return (
    <Container className="grid grid-cols-1 gap-x-12 gap-y-7 py-4 sm:py-8 lg:grid-cols-[minmax(0,1fr)_25rem] lg:grid-rows-[auto_1fr]">
      <div className="space-y-5">
        {ending && <EndedHoldNotice ending={ending} />}
        <SpotGallery spot={spot} />
        <div className="space-y-1.5">
          <h1 className="text-[1.625rem]/tight font-bold tracking-tight sm:text-4xl/tight">{spot.name}</h1>
          <p className="flex gap-1.5 text-muted">
            <MapPin className="mt-0.5 size-4.5 shrink-0" />
            <span className="min-w-0">{spot.address}</span>
          </p>
          {spot.rating && (
            <JumpLink to="reviews" className="inline-flex rounded hover:underline">
              <SpotRating rating={spot.rating} />
            </JumpLink>
          )}
        </div>
        <SpotFacts spot={spot}>
          <div className="flex flex-wrap items-center gap-2">
            <VehicleChoice
              memory={{ remembered, action: setVehicle }}
              page={spotPath(language, spot, stay, search)}
              vehicle={vehicle}
              invitation={t("myVehicle.willItFit")}
            />
            <FitBadge vehicle={vehicle} spot={spot} />
          </div>
        </SpotFacts>
        <JsonLd data={spotData(spot)} />
      </div>
      <div className="top-6 self-start lg:row-span-2 lg:[@media(min-height:62rem)]:sticky">
        <ClientTexts namespaces={["searchForm"]}>
          <BookingPanel
            spot={spot}
            stay={stay}
            search={search}
            now={now}
            quote={quote}
            error={error}
            instead={instead}
            note={stayNoteOf(query, now)}
            rest={restOfStay(query, now)}
            notice={hold ? <OwnHoldNotice hold={hold} /> : booked && <OwnBookingNotice stay={booked} />}
          >
            {bookable && (
              <BookingForm
                action={checkOut}
                quote={bookable}
                now={now}
                newBrowserId={secretOfThisAnswer()}
                holdMinutes={context.settings.HOLD_MINUTES}
                details={{ ...driver, ...(await readTypedDetails()) }}
                company={company}
                isCompanyLeftOff={await isCompanyLeftOff(spot.id)}
                invoice={spot.invoice}
                search={search}
              >
                <FitNotice
                  vehicle={vehicle}
                  spot={spot}
                  searchPath={nearbyPath(language, spot, bookable, withVehicle(search, vehicle))}
                />
              </BookingForm>
            )}
            {bookable && company && <ForgetCompany company={company} action={forgetMyCompany} />}
          </BookingPanel>
        </ClientTexts>
      </div>
      <SpotDetails spot={spot} reviews={reviews}>
        <AvailabilityCalendar
          {...calendar}
          stay={stay}
          takenDays={quote?.available ? [] : (quote?.unavailable_days ?? [])}
          search={search}
          month={query.month}
        />
        <ClientTexts namespaces={["map"]}>
          <SpotLocation spot={spot} styleUrl={context.settings.MAP_STYLE_URL} />
        </ClientTexts>
        <p>
          <a
            href={`${spotPath(language, spot)}/report`}
            rel="nofollow"
            className="inline-flex items-center gap-2 py-1 text-sm font-semibold text-muted underline underline-offset-4 hover:text-ink"
          >
            <Flag className="size-4" />
            {t("listingReport.title")}
          </a>
        </p>
      </SpotDetails>
      {bookable && (
        <BookingBar
          panelId="book"
          total={formatMoney(bookable.price.total, language)}
          totalFor={bookable.monthly ? t("spot.perMonth") : undefined}
          stay={<StayText stay={bookable} />}
          label={t("checkout.book")}
        />
      )}
    </Container>
  );
}

/** Needs the `map` texts in the browser. */
function SpotLocation({ spot, styleUrl }: { spot: PublicSpot; styleUrl?: string }) {
  const t = useTranslations("spot");
  const { latitude, longitude } = spot;
  return (
    <Section title={t("arrival.title")}>
      <AreaMap key={spot.id} point={{ latitude, longitude }} label={t("arrival.map")} styleUrl={styleUrl} />
      <p className="leading-relaxed">
        <span className="noscript:hidden">{t("arrival.approximate")}</span> {t("arrival.text")}
      </p>
    </Section>
  );
}
