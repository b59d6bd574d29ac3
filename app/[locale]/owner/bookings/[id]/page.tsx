import { BanknoteX, CalendarCheck, Hourglass, MailCheck, Undo2 } from "lucide-react";
import type { Metadata } from "next";
import { useLocale, useTranslations } from "next-intl";
import { getLocale, getTranslations } from "next-intl/server";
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
import { formatInstant } from "@/lib/core/format-stay";
import { ownerBookingPath, pagePath } from "@/lib/core/links";
import type { Cents } from "@/lib/core/money";
import { formatMoney } from "@/lib/core/money";
import type { OwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { viewOwnerBooking } from "@/lib/owners/calendar/owner-bookings";
import { currentActor, requireUser } from "@/lib/web/session";
import { titleIfFound, withNotFound } from "@/lib/web/with-not-found";
import { cancelBookingAction } from "../actions";

interface OwnerBookingPageProps {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: OwnerBookingPageProps): Promise<Metadata> {
  const [t, actor, { id }] = await Promise.all([getTranslations(), currentActor(), params]);
  return titleIfFound(t("ownerBookings.one"), viewOwnerBooking(appContext(), { actor, booking_id: id }));
}

async function OwnerBookingPage({ params }: OwnerBookingPageProps) {
  const [t, language, { id }] = await Promise.all([getTranslations(), getLocale(), params]);
  const actor = await requireUser(ownerBookingPath(undefined, id));
  const booking = await viewOwnerBooking(appContext(), { actor, booking_id: id, language });
  const { status, stay, plate } = booking;
  const paidRows = [
    { label: t("bookingMail.facts.plate"), value: plate },
    ...booking.refundFacts,
    { label: t("ownerBookings.share"), value: formatMoney(booking.share, language) },
  ];

  return (
    <Page width="narrow">
      <PageHeading title={<StayText stay={stay} />} description={booking.spotName} />
      {status !== "confirmed" && <Notice>{t(`ownerBookings.status.${status}`)}</Notice>}
      {booking.duringClosure && <Notice tone="warning">{t("ownerBookings.stillStands")}</Notice>}
      {booking.formerAddress && (
        <Notice tone="warning" title={t("ownerBookings.formerAddress", { address: booking.formerAddress })}>
          {t("ownerBookings.keepsAccess")}
        </Notice>
      )}
      {booking.cases.map(({ problem, message, openedAt, isOpen, standing }) => (
        <Notice
          key={openedAt.getTime()}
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
      {booking.isCancellable && <CancelForm booking={booking} />}
      <div className="grid gap-3 sm:grid-cols-2">
        <ButtonLink href={pagePath(language, "/owner/bookings")} prefetch={false} variant="secondary">
          {t("ownerBookings.title")}
        </ButtonLink>
        <ButtonLink
          href={pagePath(language, "/owner/calendar", { spot: booking.spotId, day: stay.from })}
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
    <Disclosure title={t("title")} open={booking.duringClosure}>
      <ul className="space-y-3">
        {effects.map(({ Icon, text }) => (
          <li key={text} className="flex gap-3">
            <Icon className="mt-0.5 size-5 shrink-0 text-muted" />
            {text}
          </li>
        ))}
      </ul>
      <ActionForm action={cancelBookingAction} className="grid gap-4">
        <HiddenFields values={{ booking_id: booking.id }} />
        <TextArea name="reason" label={t("reason")} hint={t("reasonHint")} rows={2} maxLength={500} />
        <SubmitButton variant="danger">{t("confirm")}</SubmitButton>
      </ActionForm>
    </Disclosure>
  );
}
