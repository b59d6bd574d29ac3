import { CloudCheck } from "lucide-react";
import { BookingThread } from "@/app/[locale]/thread/booking-thread";
import { AgreedTerms } from "@/components/booking/agreed-terms";
import { RatingForm } from "@/components/booking/feedback-forms";
import { KeepOffline } from "@/components/booking/offline/keep-offline";
import { OtherSpots } from "@/components/booking/other-spots";
import { LaterDays } from "@/components/booking/pass-days";
import { PassHelp, PassMenu } from "@/components/booking/pass-menu";
import { PassNotices, PendingChange } from "@/components/booking/pass-notices";
import { AccessCode, PassTicket } from "@/components/booking/pass-ticket";
import { PlanCard } from "@/components/booking/plan-card";
import { PlanNotices } from "@/components/booking/plan-notices";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { Stars } from "@/components/spot/spot-rating";
import { Container, PageHeading, Section } from "@/components/ui/page";
import { StayText } from "@/components/ui/stay-text";
import { appContext } from "@/lib/app-context";
import { listAlternatives } from "@/lib/bookings/cases/report-cannot-park";
import { viewWarning } from "@/lib/bookings/overstay/view-overstay";
import { formatStay } from "@/lib/core/format-stay";
import { readQuery } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { acceptNewPrice, drop, move, payExtension, payUnpaidMonth, rate, showCode, stop } from "./actions";
import { ChangedInvoicing } from "./changed-invoicing";
import { loadPass, type PassPageProps, titled } from "./load-pass";
import { Overstays } from "./overstays";

export const generateMetadata = titled("title");

async function PassPage(props: PassPageProps) {
  const renderedAt = appContext().clock.now().getTime();
  const { pass, path, view, language, t } = await loadPass(props);
  const { done } = await readQuery(props.searchParams);
  const { review, cancelledBy, accessUntil, pendingChange, plan } = view;
  const codeUntil = view.accessCode.state === "shown" ? view.accessCode.until : undefined;
  const stayText = formatStay(view.stay, language);
  const alternatives =
    cancelledBy && view.can.parkElsewhere && (await listAlternatives(appContext(), { pass, language }));
  const warning = await viewWarning(appContext(), { pass, language });
  // The spot is not hers now while another car stands on it.
  const phase = view.phase === "under_way" && warning && !warning.isCleared ? "upcoming" : view.phase;
  const rating = (view.can.rate || review) && (
    <Section
      title={t(review ? "rating.thanks" : "rating.title")}
      aria-live="polite"
      className="rounded-3xl border border-line bg-surface p-5 sm:p-7"
    >
      {review ? <Stars rating={review.rating} /> : <RatingForm pass={pass} action={rate} />}
      {review?.comment && <p className="whitespace-pre-line">{review.comment}</p>}
    </Section>
  );

  return (
    <Container className="grid grid-cols-1 items-start gap-x-10 gap-y-6 py-6 max-lg:max-w-xl sm:py-10 lg:max-w-5xl lg:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="lg:col-span-2">
        <PageHeading title={t(`heading.${phase}`)} description={<StayText stay={view.stay} />} />
        {cancelledBy && cancelledBy !== "guest" && <p className="mt-2">{t(`cancelledBy.${cancelledBy}`)}</p>}
      </div>
      <div className="grid grid-cols-1 gap-5">
        <PassNotices view={view} path={path} done={done}>
          {pendingChange && (
            <PendingChange
              pass={pass}
              change={pendingChange}
              pay={pendingChange.kind === "move" ? move : payExtension}
              drop={drop}
            />
          )}
        </PassNotices>
        <Overstays pass={pass} warning={warning} />
        {plan && !cancelledBy && (
          <PlanNotices
            pass={pass}
            plan={plan}
            closedDays={view.closedDays}
            pay={payUnpaidMonth}
            accept={acceptNewPrice}
          />
        )}
        {alternatives && (
          <div data-online-only className="mb-4 print:hidden">
            <OtherSpots {...alternatives} />
          </div>
        )}
        {!accessUntil && rating}
        <PassTicket view={view}>
          <AccessCode pass={pass} view={view} action={showCode} />
        </PassTicket>
        <LaterDays days={view.visits.slice(1).map(({ stay }) => stay.from)} />
        {plan?.next && <ChangedInvoicing pass={pass} />}
        {plan && <PlanCard pass={pass} plan={plan} stop={stop} />}
        <BookingThread thread={pass} />
        {accessUntil && rating}
      </div>
      <div className="space-y-4 text-pretty print:hidden">
        <PassMenu view={view} path={path} />
        <PassHelp view={view} path={path} />
        <p className="text-sm text-muted">{t("keepPrivate", { email: view.email })}</p>
        <AgreedTerms version={view.termsVersion} />
        <KeepOffline
          pass={pass}
          renderedAt={renderedAt}
          label={`${view.place.name} · ${stayText}`}
          startsAt={(view.visits[0]?.start ?? view.startsAt).getTime()}
          accessUntil={accessUntil?.getTime()}
          codeUntil={codeUntil?.getTime()}
        >
          <p className="flex gap-2 text-sm font-medium">
            <CloudCheck className="size-5 shrink-0 text-accent" />
            {t(codeUntil ? "offline.savedWithCode" : "offline.saved")}
          </p>
        </KeepOffline>
      </div>
    </Container>
  );
}

export default withNotFound(PassPage, <UnknownPass />);
