import { CloudCheck } from "lucide-react";
import { RatingForm } from "@/components/booking/feedback-forms";
import { KeepOffline } from "@/components/booking/offline/keep-offline";
import { OtherSpots } from "@/components/booking/other-spots";
import { PassHelp, PassMenu } from "@/components/booking/pass-menu";
import { PassNotices, PendingExtension } from "@/components/booking/pass-notices";
import { AccessCode, PassTicket } from "@/components/booking/pass-ticket";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { Stars } from "@/components/spot/spot-rating";
import { Container, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { listAlternatives } from "@/lib/bookings/cases/report-cannot-park";
import { formatStay } from "@/lib/core/format-stay";
import { readQuery } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { drop, payExtension, rate, showCode } from "./actions";
import { loadPass, type PassPageProps, titled } from "./load-pass";

export const generateMetadata = titled("title");

async function PassPage(props: PassPageProps) {
  const renderedAt = appContext().clock.now().getTime();
  const { pass, path, view, language, t } = await loadPass(props);
  const { done } = await readQuery(props.searchParams);
  const { review, cancelledBy, accessUntil, pendingExtension } = view;
  const showsCode = view.accessCode.state === "shown";
  const stayText = formatStay(view.stay, language);
  const alternatives =
    cancelledBy && view.can.parkElsewhere && (await listAlternatives(appContext(), { pass, language }));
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
        <PageHeading title={t(`heading.${view.phase}`)} description={stayText} />
        {cancelledBy && cancelledBy !== "guest" && <p className="mt-2">{t(`cancelledBy.${cancelledBy}`)}</p>}
      </div>
      <div className="grid grid-cols-1 gap-5">
        <PassNotices view={view} path={path} done={done}>
          {pendingExtension && (
            <PendingExtension pass={pass} extension={pendingExtension} pay={payExtension} drop={drop} />
          )}
        </PassNotices>
        {alternatives && (
          <div data-online-only className="mb-4 print:hidden">
            <OtherSpots {...alternatives} />
          </div>
        )}
        {!accessUntil && rating}
        <PassTicket view={view}>
          <AccessCode pass={pass} view={view} action={showCode} />
        </PassTicket>
        {accessUntil && rating}
      </div>
      <div className="space-y-4 text-pretty print:hidden">
        <PassMenu view={view} path={path} />
        <PassHelp view={view} path={path} />
        <p className="text-sm text-muted">{t("keepPrivate", { email: view.email })}</p>
        <KeepOffline
          pass={pass}
          renderedAt={renderedAt}
          label={`${view.place.name} · ${stayText}`}
          startsAt={view.startsAt.getTime()}
          accessUntil={accessUntil?.getTime()}
          showsCode={showsCode}
        >
          <p className="flex gap-2 text-sm font-medium">
            <CloudCheck className="size-5 shrink-0 text-accent" />
            {t(showsCode ? "offline.savedWithCode" : "offline.saved")}
          </p>
        </KeepOffline>
      </div>
    </Container>
  );
}

export default withNotFound(PassPage, <UnknownPass />);
