import { BanknoteX, CalendarCheck, Hourglass, MailCheck, Undo2 } from "lucide-react";
import type { Metadata } from "next";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
import { BookingThread } from "@/app/[locale]/thread/booking-thread";
import { CancelDays } from "@/components/owner/booking/cancel-days";
import { NoticeForm, PriceForm } from "@/components/owner/booking/change-monthly";
import { Effects } from "@/components/owner/booking/effects";
import { MonthlyNotices, Months } from "@/components/owner/booking/months";
import { ActionForm } from "@/components/ui/action-form";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { TextArea } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { Rows } from "@/components/ui/rows";
import { StayText } from "@/components/ui/stay-text";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { previewPrice } from "@/lib/bookings/monthly/change-price";
import { formatInstant } from "@/lib/core/format-stay";
import { ownerBookingPath, pagePath } from "@/lib/core/links";
import type { Cents } from "@/lib/core/money";
import { formatMoney } from "@/lib/core/money";
import { isRecurring } from "@/lib/core/stay";
import { viewDaysToCancel } from "@/lib/owners/calendar/days-to-cancel";
import type { OwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { viewOwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { viewMonthlyStay } from "@/lib/owners/calendar/view-monthly-stay";
import { attempt } from "@/lib/web/explain-on-page";
import type { SearchParams } from "@/lib/web/page-query";
import { currentActor, requireUser } from "@/lib/web/session";
import { titleIfFound, withNotFound } from "@/lib/web/with-not-found";
import { cancelBookingAction, cancelDaysAction, giveNoticeAction, proposePriceAction } from "../actions";
import { Overstays } from "../overstays";

interface OwnerBookingPageProps {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

export async function generateMetadata({ params }: OwnerBookingPageProps): Promise<Metadata> {
  const [t, actor, { id }] = await Promise.all([getTranslations(), currentActor(), params]);
  return titleIfFound(t("ownerBookings.one"), viewOwnerBooking(appContext(), { actor, booking_id: id }));
}

async function OwnerBookingPage({ params, searchParams }: OwnerBookingPageProps) {
  const [t, language, { id }, query] = await Promise.all([
    getTranslations(),
    getLocale(),
    params,
    searchParams,
  ]);
  const actor = await requireUser(ownerBookingPath(undefined, id));
  const booking = await viewOwnerBooking(appContext(), { actor, booking_id: id, language });
  const { status, stay, plate, next, movedFrom } = booking;
  const days = await viewDaysToCancel(appContext(), { actor, booking_id: id, day: query.day });
  const monthly = await viewMonthlyStay(appContext(), { actor, booking_id: id });
  const [price] = [query.price].flat();
  const asked =
    monthly?.renews && price
      ? await attempt(previewPrice(appContext(), { actor, booking_id: id, price }), language)
      : undefined;
  const stillStands = days.choices.length > 0 ? "stillStandsWeekly" : "stillStands";
  const paidRows = [
    { label: t("bookingMail.facts.plate"), value: plate },
    ...(next ? [{ label: t("ownerBookings.nextTime"), value: <StayText stay={next} /> }] : []),
    ...(movedFrom ? [{ label: t("ownerBookings.movedFrom"), value: <StayText stay={movedFrom} /> }] : []),
    ...booking.refundFacts,
    {
      label: t(stay.monthly ? "ownerBookings.shareSoFar" : "ownerBookings.share"),
      value: formatMoney(booking.share, language),
    },
  ];

  return (
    <Page width="narrow">
      <PageHeading title={<StayText stay={stay} />} description={booking.spotName} />
      {status !== "confirmed" && <Notice>{t(`ownerBookings.status.${status}`)}</Notice>}
      <Overstays actor={actor} bookingId={id} />
      {booking.duringClosure && (
        <Notice tone="warning">{t(`ownerBookings.${monthly ? "closedMonthly" : stillStands}`)}</Notice>
      )}
      {monthly && status === "confirmed" && <MonthlyNotices stay={monthly} />}
      {booking.formerAddress && (
        <Notice tone="warning" title={t("ownerBookings.formerAddress", { address: booking.formerAddress })}>
          {t("ownerBookings.keepsAccess")} {monthly?.renews && t("ownerBookings.months.moved")}
        </Notice>
      )}
      {booking.cases.map(({ problem, message, openedAt, isOpen, standing }) => (
        <Notice
          key={`${problem} ${openedAt.getTime()}`}
          tone={isOpen ? "warning" : "neutral"}
          title={t(`parkingProblems.${problem}`)}
        >
          <p>{t("cases.owner.reported", { at: formatInstant(openedAt, language) })}</p>
          {message && (
            <blockquote className="whitespace-pre-line border-l-4 border-line-strong pl-3 wrap-anywhere">
              {message}
            </blockquote>
          )}
          <p>{standing.join(" ")}</p>
        </Notice>
      ))}
      <Card className="space-y-3">
        <Rows
          rows={[
            ...(plate ? paidRows : []),
            { label: t("bookingMail.facts.reference"), value: booking.reference },
          ]}
        />
        <p className="text-sm text-muted empty:hidden">{booking.aboutMoney.join(" ")}</p>
      </Card>
      {plate !== null && <BookingThread thread={id} />}
      {monthly && <Months stay={monthly} />}
      {monthly?.renews && !monthly.priceChange?.isAgreed && (
        <PriceForm
          key={monthly.priceChange?.price}
          bookingId={id}
          action={proposePriceAction}
          stay={monthly}
          typed={price}
          proposal={asked?.answer}
          error={asked?.error?.detail}
        />
      )}
      {monthly?.noticeEndsOn && (
        <NoticeForm bookingId={id} action={giveNoticeAction} lastDay={monthly.noticeEndsOn} />
      )}
      {days.choices.length > 0 && (
        <CancelDays
          {...days}
          bookingId={id}
          action={cancelDaysAction}
          // Also once days are cancelled, so that the confirmation stays in view.
          isOpen={Boolean(days.quote ?? stay.except)}
        />
      )}
      {booking.isCancellable && <CancelForm booking={booking} />}
      <div className="grid gap-3 sm:grid-cols-2">
        <ButtonLink href={pagePath(language, "/owner/bookings")} prefetch={false} variant="secondary">
          {t("ownerBookings.title")}
        </ButtonLink>
        <ButtonLink
          href={pagePath(language, "/owner/calendar", { spot: booking.spotId, day: (next ?? stay).from })}
          prefetch={false}
          variant="secondary"
        >
          {t("ownerBookings.toCalendar")}
        </ButtonLink>
      </div>
    </Page>
  );
}

export default withNotFound(OwnerBookingPage);

/** The button lies behind what it will do. */
function CancelForm({ booking }: { booking: OwnerBooking & { refund: Cents; afterDispute: Cents } }) {
  const t = useTranslations("ownerBookings.cancel");
  const language = useLocale();
  const money = useTranslations("money.owner");
  const { refund, afterDispute } = booking;
  const paidEffects = [
    { Icon: Undo2, text: t("refund", { amount: formatMoney(refund + afterDispute, language) }) },
    ...(afterDispute > 0
      ? [{ Icon: Hourglass, text: money("afterDispute", { amount: formatMoney(afterDispute, language) }) }]
      : []),
    { Icon: BanknoteX, text: t("share", { amount: formatMoney(booking.share, language) }) },
    { Icon: MailCheck, text: t("mail") },
  ];
  const effects = [
    ...(booking.status === "held" ? [{ Icon: Undo2, text: t("hold") }] : paidEffects),
    { Icon: CalendarCheck, text: t("space") },
  ];
  return (
    <Disclosure title={t("title")} open={booking.duringClosure && !isRecurring(booking.stay)}>
      <Effects effects={effects} />
      <ActionForm action={cancelBookingAction} className="grid gap-4">
        <HiddenFields values={{ booking_id: booking.id }} />
        <TextArea name="reason" label={t("reason")} hint={t("reasonHint")} rows={2} maxLength={500} />
        <SubmitButton variant="danger">{t("confirm")}</SubmitButton>
      </ActionForm>
    </Disclosure>
  );
}
