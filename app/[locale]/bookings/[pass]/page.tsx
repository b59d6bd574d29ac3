import { CloudCheck } from "lucide-react";
import { AccessCode } from "@/components/booking/access-code";
import { KeepOffline } from "@/components/booking/offline/keep-offline";
import { PassMenu } from "@/components/booking/pass-menu";
import { PassNotices } from "@/components/booking/pass-notices";
import { PassTicket } from "@/components/booking/pass-ticket";
import { RatingForm } from "@/components/booking/rating-form";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { Stars } from "@/components/spot/stars";
import { Container, PageHeading, Section } from "@/components/ui/page";
import { appContext } from "@/lib/context/app-context";
import { formatStay } from "@/lib/core/format-stay";
import { readQuery } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { rate, showCode } from "./actions";
import { loadPass, type PassPageProps, titled } from "./load-pass";

export const generateMetadata = titled("title");

async function PassPage(props: PassPageProps) {
  const renderedAt = appContext().clock.now().getTime();
  const { pass, path, view, language, t } = await loadPass(props);
  const { done } = await readQuery(props.searchParams);
  const { review, cancelledBy } = view;
  const showsCode = view.accessCode.state === "shown";

  return (
    <Container className="grid grid-cols-1 items-start gap-x-10 gap-y-6 py-6 max-lg:max-w-xl sm:py-10 lg:max-w-5xl lg:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="lg:col-span-2">
        <PageHeading title={t(`heading.${view.phase}`)} description={formatStay(view.stay, language)} />
        {cancelledBy && cancelledBy !== "guest" && <p className="mt-2">{t(`cancelledBy.${cancelledBy}`)}</p>}
      </div>
      <div className="grid grid-cols-1 gap-5">
        <PassNotices view={view} path={path} done={done} />
        {(view.can.rate || review) && (
          <Section
            title={t(review ? "rating.thanks" : "rating.title")}
            aria-live="polite"
            className="rounded-3xl border border-line bg-surface p-5 sm:p-7"
          >
            {review ? <Stars rating={review.rating} /> : <RatingForm pass={pass} action={rate} />}
            {review?.comment && <p className="whitespace-pre-line">{review.comment}</p>}
          </Section>
        )}
        <PassTicket view={view}>
          <AccessCode pass={pass} view={view} action={showCode} />
        </PassTicket>
      </div>
      <div className="space-y-4 text-pretty print:hidden">
        <PassMenu view={view} path={path} />
        <p className="text-sm text-muted">{t("keepPrivate", { email: view.email })}</p>
        <KeepOffline
          pass={pass}
          renderedAt={renderedAt}
          codeUntil={showsCode ? view.endsAt.getTime() : undefined}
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
