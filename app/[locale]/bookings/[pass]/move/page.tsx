import { getTranslations } from "next-intl/server";
import { MoveReview } from "@/components/booking/move-review";
import { PassStep } from "@/components/booking/pass-step";
import { UnknownPass } from "@/components/booking/unknown-pass";
import { StayField } from "@/components/search/stay-field";
import { FreeDays } from "@/components/spot/availability-calendar";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { QueryForm } from "@/components/ui/query-form";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { quoteMove } from "@/lib/bookings/changes/move-booking";
import { viewMoveCalendar } from "@/lib/bookings/changes/move-calendar";
import { formatInstant, formatStay } from "@/lib/core/format-stay";
import { pagePath } from "@/lib/core/links";
import { type Stay, stayQuery } from "@/lib/core/stay";
import { ClientTexts } from "@/lib/web/client-texts";
import { attempt } from "@/lib/web/explain-on-page";
import { readQuery, requestedStay, shownStay, stayNoteOf } from "@/lib/web/page-query";
import { withNotFound } from "@/lib/web/with-not-found";
import { move } from "../actions";
import { ChangedInvoicing } from "../changed-invoicing";
import { loadPass, type PassPageProps, titled } from "../load-pass";

export const generateMetadata = titled("menu.move");

/** The new stay stands in the address, so Back and reload keep it. Without one she starts from her own. */
async function MovePage(props: PassPageProps) {
  const context = appContext();
  const { pass, path, view, language } = await loadPass(props);
  const [t, given] = await Promise.all([getTranslations(), readQuery(props.searchParams)]);
  const now = context.clock.now();
  const query = given.from || given.repeat ? given : stayQuery(view.stay);
  const stay = shownStay(query, now);
  const step = {
    pass,
    title: t("pass.menu.move"),
    description: t("pass.extend.booked", { stay: formatStay(view.stay, language) }),
  };
  const calendar = await attempt(viewMoveCalendar(context, { pass, stay }), language);
  if (calendar.error) {
    const stillPossible = [view.can.extend && "extend", view.droppableDays.length > 0 && "drop"] as const;
    return (
      <PassStep {...step}>
        <Notice tone="warning">{calendar.error.detail}</Notice>
        {stillPossible
          .filter((page) => page !== false)
          .map((page) => (
            <ButtonLink key={page} href={`${path}/${page}`} prefetch={false} variant="secondary">
              {t(`pass.menu.${page}`)}
            </ButtonLink>
          ))}
      </PassStep>
    );
  }

  const { answer: quote, error } = await attempt(
    quoteMove(context, { ...requestedStay(query), pass }),
    language,
  );
  // Nothing is wrong with a stay that is taken, so its field must not say so.
  const isTaken = error?.code === "spot_unavailable";
  const pathTo = (other: Stay, month?: string) =>
    pagePath(language, `/bookings/${pass}/move`, { ...stayQuery(other), month });

  return (
    <PassStep {...step}>
      <div id="book" className="grid scroll-mt-4 grid-cols-1 gap-4">
        <ClientTexts namespaces={["searchForm"]}>
          <QueryForm
            action={`${path}/move`}
            scroll={false}
            className="rounded-2xl border border-line-strong bg-surface"
          >
            <StayField
              stay={stay}
              now={now}
              error={isTaken ? undefined : error?.detail}
              submitsOnChange
              cue={t("searchForm.change")}
            />
            <div className="hidden px-3 pb-3 noscript:grid">
              <SubmitButton variant="secondary">{t("pass.move.showDifference")}</SubmitButton>
            </div>
          </QueryForm>
        </ClientTexts>
        <div className="stale-while-busy grid grid-cols-1 gap-4">
          {isTaken && <Notice tone="warning">{error.detail}</Notice>}
          {quote && stayNoteOf(query, now) === "startsNow" && (
            <p className="text-sm text-muted">{t("results.startsNow")}</p>
          )}
          {quote && (
            <MoveReview pass={pass} path={path} view={view} quote={quote} now={now} action={move}>
              {quote.due > 0 && <ChangedInvoicing pass={pass} inForm />}
            </MoveReview>
          )}
          {!quote && !error && (
            <p className="text-muted">
              {t("pass.move.choose", { deadline: formatInstant(view.startsAt, language) })}
            </p>
          )}
        </div>
      </div>
      {!quote && <FreeDays {...calendar.answer} stay={stay} month={given.month} pathTo={pathTo} />}
    </PassStep>
  );
}

export default withNotFound(MovePage, <UnknownPass />);
